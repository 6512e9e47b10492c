"""A small game with no dice, for the tests of what any page does."""

MARKUP = "<img src=x onerror=alert(1)><b>"

FILES = {"ruleset.yaml": f'format: 1\ntitle: "Parlour {MARKUP}"\nsummary: "A game. {MARKUP}"\nplayers: 2\n'}

RULES = f"""
    ## How many `rounds` are played. `{MARKUP}`
    setting rounds: whole = 3

    record Toast:
        words: text
        glasses: whole

    state Player.drunk: whole = 0

    rule play():
        tell everyone: "Welcome. {MARKUP}"
        together for p in players:
            ask p for toast as Toast: "What is your toast?\\n  Keep it short. {MARKUP}"
                require toast.glasses < 10, "Too many for {{toast.words}}."
            p.drunk += toast.glasses
            tell p: "You drink to {{toast.words}}."
        for number in 1..rounds:
            ask first(players) for door from ["Left", "Right", "{MARKUP}"]: "Door {{number}}?"
            tell everyone: "Door {{number}} was {{door}}."

    view:
        show "Glasses": sum(p.drunk for p in players)
        show "Motto": "{MARKUP}"
        chat "Lounge": players
"""
