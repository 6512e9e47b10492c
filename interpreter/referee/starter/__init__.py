"""The files that a new game or house rule starts with."""
