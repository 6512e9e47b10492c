"""A game as a value: its state, one step, and what each seat may answer and has seen."""
