"""Which statements changed from one edition to a later one."""
