# Questions are asked in this order. When each power takes effect is up to its step.
table: Power
entries:
  kill:
    verb: orders the killing of
    step: killing
    held_by: actor == leader
    question: ask_kill(actor)
    effect: attack(target, "the Romulan kill")
  peek:
    verb: peeks at
    step: peeking
    ready: night >= actor.role.peeks_from
    informs: yes
    question: ask_peek(actor)
    effect: read_mind(actor, target)
  shot:
    verb: shoots
    step: revenge
    once: yes
    question: ask_shot(actor)
    effect: shoot(actor, target)
  visit:
    verb: visits
    step: visiting
    informs: yes
    question: ask_visit(actor)
    effect: pay_visit(actor, target)
  probe:
    verb: probes
    step: probing
    informs: yes
    question: ask_probe(actor)
    effect: mind_probe(actor, target)
  hunt:
    verb: hunts
    step: hunting
    question: ask_hunt(actor)
    effect: hunt_borg(actor, target)
  protect:
    verb: protects
    step: protection
    question: ask_protect(actor, "Whom do you protect?")
    effect: treat(actor, target)
  protect_once:
    verb: protects
    step: protection
    once: yes
    question: ask_protect(actor, "Whom do you protect? You can do so on one night only.")
    effect: guard(actor, target)
  assimilate:
    verb: tries to assimilate
    step: assimilation
    ready: assimilation_night()
    question: ask_assimilate(actor)
    effect: try_to_assimilate(actor, target)
  cloak:
    verb: cloaks
    step: cloaking
    held_by: actor.has_cloak
    ready: yes
    question: ask_cloak(actor)
    effect: use_cloak(actor, target)
