table: Paragraph
entries:
  70:
    text: |
      The air plant thuds like a slow heart. Dudko is not at his desk. Behind the main scrubber a panel has been left off, and from the black crawlway beyond it come a smell of yeast and the sound of a large man singing very quietly.
    hours: 1
    choices:
      - {text: Switch on your torch and go in, to: 72, item: torch}
      - {text: Feel your way in, to: 73}
  71:
    text: |
      Dudko has washed his face and put on a clean vest. He follows you round the plant like a dog that has been forgiven something.
    hours: 1
    next: 82
  72:
    text: |
      Round two bends, past a steam pipe at just the height of a face, you come upon a work of genius. Distilling without gravity is supposed to be impossible. Dudko has done it with a centrifuge, a suit heater and eleven metres of copper tube.

      He is floating in the midst of it, extremely drunk. "Go away," he says, "or I will have killed two people."
    choices:
      - {text: Ask him who the first one was, to: 75}
      - {text: Arrest him, to: 77}
      - {text: Back out and leave him, to: 25}
  73:
    text: |
      The dark is total and full of corners. You go by fingertip, wondering how anybody could get about like this for five minutes together. Something just ahead of you ticks, as metal does when it is very hot.
    check: {ability: reflexes, bands: {11 or more: 72, 10 or less: 74}}
  74:
    text: |
      You find the pipe with your forearm. The singing stops while you express yourself, and then a work light comes on, further in.
    injury: 2
    next: 72
  75:
    text: |
      You hook a foot under a pipe, well within reach of those arms, and let your hands float open. You say that it is a beautiful still. You say that it must be a hard thing to have nobody to tell.
    check: {ability: charm, bands: {11 or more: 76, 10 or less: 77}}
  76:
    text: |
      His face slowly collapses. Tears do not fall here; they pile up over the eyes in two trembling lenses, and you have to lend him your towel before he can go on.
    status: 1
    next: 80
  77:
    text: |
      Dudko roars and comes off the wall like a loose boiler. He has no science and is seeing two of you, which helps, but there is very little room in which to be somewhere else.
    fight:
      foe: Dudko
      score: 12
      health: 5
      modifier: 1
      won: 78
      lost: 239
      flee: 25
      limit: {rounds: 4, to: 79}
  78:
    text: |
      You get a knee behind his shoulder and a cable tie round his thumbs. He stops at once, and seems relieved. "That was good," he says thickly. "Hit me again, I deserve it." You suggest that he talk instead.
    status: 1
    next: 80
  79:
    text: |
      He swings, misses, and goes on revolving. By the third time round the fight has drained out of him. You take hold of his belt and wait until he is the same way up as you.
    next: 80
  80:
    text: |
      "The yeast makes gas. It kept setting off the alarms in Arkady's corridor, so a month ago I put a little wire. I killed him for eight litres of beetroot vodka."

      You ask who knew about the wire. "Only customers. The doctor. Katya. Maslov, who finds me sugar. Not the Director, God forbid." And was he really in bed at ten? "I was here. Katya came at half past ten and we played cards until midnight. After that I was alone. At one o'clock, when he needed me, I was alone and drunk."
    note: >-
      Dudko bridged the alarm to hide his still. All but Voronina knew. He was with Orlova from 22:30
      to midnight, then alone.
    choices:
      - {text: Say that you have not seen any still, to: 81}
      - {text: Charge him over the alarm, to: 83}
  81:
    text: |
      He kisses you on both cheeks, which is like being licked by a distillery. Then he presses on you the great knife with which he chops the beets. "If it was not only my wire," he says, "if it was somebody, then you should have this."
    russian: 1
    gain: [knife]
    next: 82
  83:
    text: |
      You caution him for interfering with life support. It is a real offence, and a man is dead. He nods all the way through and thanks you at the end. The rest of the station, contemplating a dry winter, will be less grateful.
    status: 1
    russian: -1
    next: 82
  82:
    text: |
      Out in the plant, a row of pens is scratching on a drum of paper, one for each return duct. Nobody has thought to computerise them, and so nobody could have edited them.
    choices:
      - {text: Work out last night's trace for yourself, to: 84, until: 85}
      - {text: Send the traces to Moonbase to be read, to: 87, until: 85}
      - {text: Use the plant's first-aid box, to: 88, once: yes}
      - {text: Leave the air plant, to: 25}
  84:
    text: |
      There are sixteen pens, none labelled, and Dudko can no longer count that high. You will have to follow the ducts by hand to learn which one breathes for Belov's cabin.
    check: {ability: engineering, bands: {11 or more: 85, 10 or less: 86}}
  86:
    text: |
      You make a close study of a trace that turns out to be the lavatory. The second is the greenhouse. An hour has gone, and you are black to the elbows, before you put your finger on pen eleven and wind the paper back.
    hours: 1
    next: 85
  87:
    text: |
      You photograph the whole drum and send it to David Theroux, who was a flight engineer before he was a policeman. He calls back in four minutes. "Pen eleven," he says. "It's kind of the enormous one."
    status: -1
    next: 85
  85:
    text: |
      A man suffocating in his own breath would draw a long, gentle hill. This is a cliff. At four minutes past eleven the carbon dioxide from Belov's cabin goes off the top of the paper, kilograms of it, all at once. It leaks slowly away. After that the line is perfectly flat, without even the small ripple that a sleeper makes.

      Nobody was breathing in that cabin at ten past one. Nobody had been for two hours.
    status: 1
    tick: {T: 10}
    note: Belov died at 23:04, in a sudden flood of carbon dioxide.
    next: 82
  88:
    text: |
      The box holds gauze, burn cream and a flat bottle marked FOR EXTERNAL USE, which Dudko says is a matter of opinion.
    healing: yes
    next: 82
