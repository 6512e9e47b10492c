"""Exact distributions of any expression."""
