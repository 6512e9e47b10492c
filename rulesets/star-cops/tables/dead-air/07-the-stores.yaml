table: Paragraph
entries:
  130:
    text: |
      The stores are a wire cage at the end of Belov's corridor, and Maslov has made them almost cosy. He finds you a tube of real coffee. Everything that comes to Zarnitsa passes through here, he says, from reactor parts to the doctor's pills, and he likes to think that it leaves a little happier.

      His own bags are packed. "Five months, and my tour is done. I am buying a small hotel."
    hours: 1
    next: 131
  131:
    text: '"Now, what else can I get you?"'
    choices:
      - {text: Go over his statement, to: 132, once: yes}
      - {text: Ask about the new extinguisher, to: 133, clue: X, once: yes}
      - {text: Ask about the doctor's carton, to: 134, after: 59, once: yes}
      - {text: Ask to see the cargo, to: 135, once: yes}
      - {text: Leave the stores, to: 25}
  132:
    text: |
      "Five to twelve, yes. He had the lamp on and his nose in the book. He turned a page, I remember, and chuckled at something." And before that? "Here, doing my lists. But from midnight you need not take my word!"

      He shows you the ferry's security tape. There he is, with the clock in the corner, strapping down baggage beside two of her crew from 00:01 until 06:10. He never leaves the picture. It is the best alibi that you have ever seen.
    note: Maslov is on tape from 00:01 to 06:10. Before that he was alone in the stores.
    next: 131
  133:
    text: |
      "Is there a new one? Then the old one must have been due." He runs a finger down the issue book, and does not find it. "Tut. Somebody has helped himself, though I can't think how, when I keep the cage locked. Dudko is clever with locks." And where would the old one be? "Oh, scrap goes in the hold. It burns up with the ferry's trunk."
    tick: {W: 1}
    note: The new extinguisher came from Maslov's locked cage. The old one should be in the hold.
    next: 131
  134:
    text: |
      "Opened? It was perfect when it left me. I took it up myself, about half past ten." He looks distressed. "I would hate to make trouble for Lena Aramovna. She and the old man were forever whispering together, and they stopped when one came in. I did sometimes wonder whether he had some hold over her."
    note: Maslov delivered the carton himself, at about 22:30.
    next: 131
  135:
    text: |
      "If it were up to me! But the crates are in the hold under customs seal, waiting for the arm to swing them across, and if I break it I lose my licence. The Director has a key. Truly, it is only four hundred tins, all alike. And do be careful if you go in. It is no place for a visitor, with the machinery."
    next: 131
  137:
    text: |
      The hold is at the cold end of the station, down three hundred metres of unlit trunking. Its hatch has an electronic lock, a lead seal and a notice promising five years.
    hours: 1
    choices:
      - {text: Use the Director's key, to: 138, item: pass_key}
      - {text: Take off the hinges with your tool kit, to: 139, item: tool_kit}
      - {text: Plug your laptop into the lock, to: 210, item: laptop}
      - {text: Force the hatch, to: 141}
      - {text: Turn back, to: 25}
  138:
    text: |
      The key turns, and the lock thanks you in Russian. It is pleasant to do something legally for once.
    next: 142
  139:
    text: |
      Whoever specified that magnificent lock left the hinge pins on the outside. You have them out in five minutes and swing the hatch open from the wrong edge, leaving the seal unbroken. You feel that Belov would have had something to say about the design.
    next: 142
  210:
    text: |
      The lock wants six digits, and allows three tries. But it also has a socket for the maintenance man, and maintenance men are the same everywhere.
    check: {ability: computing, bands: {11 or more: 211, 10 or less: 141}}
  211:
    text: |
      The factory code has never been changed. While you are in, you read the lock's memory. It was last opened at 23:21 yesterday, for three minutes, with key number two. The Director's is number one.
    note: The hold was opened at 23:21 with the key that is not the Director's.
    next: 142
  141:
    text: |
      It will have to be brute force. You snap the seal, set your back against the frame and both feet on the lever, and straighten your legs. Somewhere a bell begins to ring.
    russian: -1
    check: {ability: physical, bands: {11 or more: 142, 10 or less: 212}}
  212:
    text: |
      Something gives, and it is you. You hang there clutching your back until the bell gets tired. The hatch has not noticed.
    injury: 1
    next: 25
  142:
    letters: [W]
    text: |
      Your breath smokes. The crates hang in their webbing, row behind row, each stencilled AMUNDSEN, and a loading arm is folded against the roof like a sleeping heron. Nobody expected you to come here, and nothing has been made ready.
    next: 147
  143:
    text: |
      You are well inside when the lights go out. Overhead, motors whine. The loading arm is unfolding, worked from somewhere else on the station, and a red dot slides over the crates and settles on your sleeve. It carries a laser for cutting steel strap.

      Somebody knew what you would come looking for. You roll behind a crate as the webbing beside your head parts with a puff of smoke.
    choices:
      - {text: Throw things at its camera, to: 144}
      - {text: Dive for the cut-off switch, to: 145}
  144:
    text: |
      There is a net of loose shackles within reach, and up here whatever you throw goes dead straight. The arm is slow and its driver is half blind, but you must show yourself to aim, and it needs to touch you only once.
    fight:
      foe: The loading arm
      score: 9
      health: 3
      weapon: laser
      ranged: yes
      modifier: 1
      won: 146
      lost: 240
  145:
    text: |
      The switch is a red mushroom on the far wall, across six metres of nothing. Once you have jumped you will not be able to change your mind. You wait for the dot to wander, and jump.
    check: {ability: reflexes, bands: {11 or more: 146, 10 or less: 213}}
  213:
    text: |
      Halfway over, a white-hot wire is laid across your thigh. You smell your own uniform. Newton, who does not care, delivers you to the switch regardless.
    injury: 1d6
    next: 146
  146:
    text: |
      The arm shudders and droops. When your hands will obey you, you find the lights and unclip the cutting head, which has its own battery. The arm can be driven from any terminal aboard, so that proves nothing. But you ask yourself whom you have talked to, and about what.
    status: 1
    gain: [cutter]
    healing: yes
    next: 147
  147:
    text: The cold is getting into your fingers. You will not get in here a second time.
    choices:
      - {text: Open one of the crates, to: 148, once: yes}
      - {text: Search the scrap net, to: 149, once: yes}
      - {text: Leave the hold, to: 25}
  148:
    text: |
      Twenty cartridges, sealed, with crisp new labels. The wrong weight, he said. You take a spare from the hold's own emergency locker in your left hand and one from the crate in your right, and shake them. Then you borrow a pin and prick the foil of each.
    check: {ability: forensics, bands: {9 or more: 214, 8 or less: 215}}
  214:
    text: |
      The right hand lags. A drop of juice from your ration pack sits quietly on the good granules, and fizzes on the others like sherbet. They are solid carbonate: used up, and labelled again. You try five crates, and all are the same. Somebody has sold the real ones. About ten weeks out from Earth, the Amundsen's crew would have begun to get headaches.
    status: 1
    tick: {C: 2}
    gain: [cartridge]
    note: The Mars cartridges are used ones, relabelled.
    next: 147
  215:
    text: |
      One seems more sluggish than the other, until you change hands, and then you are not sure. Both are full of white grit. It would take somebody who had done this for nine years. If Belov had found a bad one, surely he would have put it somewhere safe, or given it to someone he trusted?
    next: 147
  149:
    text: |
      Broken chairs, a dead centrifuge, bales of food wrappers. Pushed into the very middle, where nobody would put anything by accident, is a chipped red extinguisher with nine years of Belov's tags on it. The last is dated Monday, and says "Full". It is empty. A sliver of cabin-door plastic is wedged in the nozzle.
    tick: {E: 1}
    note: The extinguisher from outside Belov's door was hidden, empty, in the locked hold.
    check: {ability: forensics, bands: {12 or more: 216, 11 or less: 217}}
  216:
    text: |
      The handle has been wiped. But the horn of such a thing gets cold enough to burn, and whoever held it against the louvre has left a patch of skin there the size of a coin, from the heel of a left hand. You think back to the wardroom. The doctor kept her hands in her pockets. Who passed you your tea, and why in a mitten?
    status: 1
    note: Whoever used the extinguisher has a cold burn on the left hand.
    next: 147
  217:
    text: |
      You can raise no prints; it has been well wiped. Still, it did not walk here. You tuck it under your arm, thinking about that hatch, and how much trouble it gives to anyone without a key.
    next: 147
