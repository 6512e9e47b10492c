table: Paragraph
entries:
  30:
    text: |
      It is the size of a wardrobe. The sleeping bag still holds his shape. The reading lamp is on, and a volume of Chekhov is clipped open in front of the place where his face was. A drinking bulb with three rubber bands round its neck drifts on a string, a little cold tea inside.

      Everything else is tied down, in rows, with a neatness that goes beyond habit. The fan switch is at OFF.
    hours: 1
    next: 31
  31:
    text: You wedge a foot in the doorway and consider the little room.
    choices:
      - {text: Go through his belongings, to: 32, once: yes}
      - {text: Take the fan and the alarm apart, to: 36, once: yes}
      - {text: Examine the tea and the switch, to: 40, once: yes}
      - {text: Look along the corridor, to: 45, once: yes}
      - {text: Leave the cabin, to: 25}
  32:
    text: |
      Four shirts. A medal. A photograph of a woman on a jetty, tucked behind the shirts with its face to the wall. A pegged chess set, stopped in the middle of a game. You try to see it all as he did.
    check: {ability: perception, bands: {11 or more: 33, 10 or less: 34}}
  33:
    text: |
      Your fingers find it before you do. There is a bead of dried glue on the light switch. There are two on the call button, and one on top of every black chessman. His watch has had its glass taken out. His spectacles are at the very bottom of the locker, under his winter socks, and when you wipe the computer screen your sleeve comes away grey with months of lint.

      You would like a word with his doctor.
    tick: {G: 1}
    note: Belov marked his switches and chessmen with glue. His spectacles and screen were long unused.
    next: 31
  34:
    text: |
      You find a will, witnessed in April, leaving a flat in Kaluga to Katya Orlova. His signature runs downhill and clean off the line. That is a motive of sorts, yet the room goes on nagging at you, like a word on the tip of the tongue.
    note: Belov left his flat to Orlova. His signature ran off the line.
    choices:
      - {text: Spend an hour going over it all again, to: 35}
      - {text: Let it go, to: 31}
  35:
    text: |
      You take everything out and put everything back. Near the end of the hour your elbow knocks the lamp off, and you have to grope along the wall in the dark.
    hours: 1
    next: 33
  36:
    text: |
      The fan and the carbon dioxide alarm share a housing, held on by six screws of five different kinds. You put the screws in your mouth, as there is nowhere else.
    check:
      ability: engineering
      bands:
        16 or more: 56
        12 to 15: 109
        11 or less: 233
  56:
    text: |
      The fan runs like silk. It has never rattled in its life. The alarm has been bridged with green wire, weeks ago by the dust. And the plastic louvre in the door is crazed with tiny cracks, as plastic is by sudden, savage cold.

      You lean out. The fire extinguisher beside the door is the carbon dioxide kind, and its nozzle would just fit that louvre. It is full. It is also the only brand-new thing you have seen on Zarnitsa.
    status: 1
    tick: {X: 1}
    note: The fan never rattled. The alarm was bridged. Something freezing came in through the door louvre.
    next: 31
  109:
    text: |
      You spin the fan with a finger, then under power. Not a whisper: whatever kept Belov awake, it was no rattle. Behind it the alarm's terminals have been joined by a twist of green wire, so that it could not have sounded in a brewery. The dust on the wire is weeks old, and the twist is a professional's.
    note: The fan never rattled. The alarm was bridged weeks ago, by an expert.
    next: 31
  233:
    text: |
      You establish that the fan works by switching it on while your hand is inside. It runs very quietly, apart from you. When you have caught the larger drops of blood you breathe hard on the alarm for a full minute, and it takes no notice at all.
    injury: 1
    note: The fan runs quietly. The alarm does not work.
    next: 31
  40:
    text: |
      The crew fill their bulbs at the samovar and leave them in a rack to cool, where anyone could get at them. There would be no mistaking this one. As for the switch, a man who turns something off generally leaves a fingerprint on it.
    choices:
      - {text: Test both with your forensic kit, to: 41, item: forensic_kit}
      - {text: Make do with pencil dust and sticky tape, to: 44}
  41:
    text: |
      Powder is hopeless without gravity, so you fume the switch inside a plastic bag. While it develops you coax one brown bead of tea on to a test strip.
    check: {ability: forensics, bands: {12 or more: 42, 11 or less: 43}}
  42:
    text: |
      The strip goes violet: somnazine, five or six tablets' worth. He would have been past waking within twenty minutes. And in a cabin where every surface is thick with Belov's prints, far thicker than you would expect, the fan switch and the cover of the Chekhov have none at all.

      It is murder, then. You notice that your hands are quite steady, and are rather proud.
    status: 1
    tick: {S: 1}
    note: The tea held six sleeping tablets. The fan switch and the book had been wiped.
    next: 31
  43:
    text: |
      The switch comes up blank, which means wiped. The strip turns a colour that is not on the chart. It may be a drug or it may be jam; the analyser in the surgery would know. You bag the bulb.
    gain: [tea_bulb]
    note: The fan switch had been wiped. The tea needs the surgery's analyser.
    next: 31
  44:
    text: |
      You sacrifice a pencil. The graphite goes mostly up your nose, but enough settles to show Belov's prints all over the walls, as though he went everywhere by hand, and not one on the fan switch. The tea is beyond you without a laboratory. You bag it for the surgery.
    gain: [tea_bulb]
    note: The fan switch had been wiped. The tea needs the surgery's analyser.
    next: 31
  45:
    text: |
      Belov had this corridor to himself; the other cabins are full of spare parts. A cord has been strung along one wall, knotted at each doorway. You pull yourself down it past lockers, extinguishers and a portrait of Gagarin faded to green.
    check: {ability: perception, bands: {10 or more: 46, 9 or less: 47}}
  46:
    text: |
      There are four carbon dioxide extinguishers. Three are chipped and greasy, and carry Belov's inspection tags going back for years. The one outside his own door has no tag. It has a shred of packing film on the handle, and has obviously come straight from the stores.
    tick: {X: 1}
    note: The extinguisher outside Belov's door is brand new.
    next: 31
  47:
    text: |
      At the far end you turn and look back. The corridor leads nowhere but to Belov's door in one direction and the stores in the other. It would be a quiet place at night. A person could stay here for ten minutes, making a fair amount of noise, and never be disturbed.
    next: 31
