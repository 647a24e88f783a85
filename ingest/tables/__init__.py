"""Users' tables: corrections, gold labels and usages."""
