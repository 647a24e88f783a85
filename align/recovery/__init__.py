"""What other editions show of one edition's damage: run-in articles, misread headwords and lost pages."""
