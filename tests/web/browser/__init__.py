"""A package, so that one browser serves all these tests and has gone before any others run."""
