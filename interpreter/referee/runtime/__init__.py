"""What compiled rules run on: types, values, dice, chance, the step budget and built-in operations."""
