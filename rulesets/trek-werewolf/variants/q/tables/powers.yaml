table: Power
add:
  snap:
    verb: snaps his fingers at
    step: freezing
    question: ask_snap(actor)
    effect: freeze(actor, target)
