"""Where the places lie whose degrees the works print."""
