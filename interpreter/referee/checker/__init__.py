"""Names, types, effects and table proofs: turns layers of declarations into one checked program."""
