"""The checked program into Python functions, and the machine that runs them."""
