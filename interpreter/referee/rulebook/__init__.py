"""A ruleset as one printable page of HTML."""
