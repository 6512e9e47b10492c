"""The language server: what an editor shows of a ruleset as it is typed."""
