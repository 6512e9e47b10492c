"""The table in a browser. Every page is made from a ruleset's questions, views, logs and tables."""
