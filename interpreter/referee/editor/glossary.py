"""What the built-in types and values mean, in a line each. Functions carry their own docs."""

TYPES = {
    "whole": "A whole number.",
    "number": "An exact number, which may be a fraction.",
    "flag": "`yes` or `no`.",
    "text": "Words, written in double quotes.",
    "dice": "Dice that are not yet rolled, such as `2d6 + 1`.",
}

VALUES = {  # each with its type
    "players": ("list of Player", "The players, in the order that they sit."),
    "everyone": ("list of Player", "All the players."),
    "host": ("Player", "The seat that runs the game, which is not one of the players."),
}
