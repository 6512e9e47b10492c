"""Trying content without people: checks, examples, and what a variant changes."""
