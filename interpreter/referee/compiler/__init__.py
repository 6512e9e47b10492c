"""The checked program into Python functions."""
