"""What the built-in names mean, in a line each."""

FUNCTIONS = {
    "abs": "The number without its sign.",
    "all": "Whether every flag is yes. For an empty list, yes.",
    "any": "Whether at least one flag is yes. For an empty list, no.",
    "clamp": "The nearest value between the two. It works on ladders too.",
    "count": "How many items a list has, keys a map, or characters a text.",
    "distinct": "The list without repeats.",
    "drop": "All but so many items from the start of the list.",
    "first": "The first item.",
    "join": "One text, with the separator between the items.",
    "keys": "A map's keys, as a list.",
    "last": "The last item.",
    "lower": "The text in small letters.",
    "max": "The greatest of a list, or of several values. `by` says what to compare.",
    "min": "The least of a list, or of several values. `by` says what to compare.",
    "next": "The item after this one, and after the last the first.",
    "pick": "One item at random.",
    "position": "Where the item first stands, counted from 1.",
    "reach": "The origin, then all that it connects to through these nodes, nearest first.",
    "reversed": "The list backwards.",
    "roll_each": "What each kept die shows, highest first, without any bonus.",
    "shuffle": "The list in random order.",
    "sorted": "The list from lowest to highest. `by` says what to compare.",
    "sum": "The total. For an empty list, 0.",
    "take": "So many items from the start of the list.",
    "tally": "A map from each item to how often it occurs.",
    "trim": "The text without spaces, tabs or new lines at either end.",
    "values": "A map's values, as a list.",
}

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
