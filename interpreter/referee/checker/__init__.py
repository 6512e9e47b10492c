"""Names, types, hooks and effects: turns layers of declarations into one checked program."""
