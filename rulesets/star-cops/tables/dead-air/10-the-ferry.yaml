table: Paragraph
entries:
  183:
    text: |
      Twenty litres of boiling water come out in a single shining, wobbling globe. Everyone goes for the walls. By the time you have got round it the door is swinging, and Maslov is far down the trunk, heading for the ferry. Her crew are in the dock office, signing for fuel. She can be flown by one man, and once her hatch is shut she is Russia.
    choices:
      - {text: Go straight after him, to: 188}
      - {text: Cut across outside in your suit, to: 185, item: space_suit}
      - {text: Lock the docking clamps from the wall terminal, to: 186}
      - {text: Shout for Kenzy, to: 187}
  185:
    text: |
      The trunk has three bends in it, and space has none. You are into your suit and out of the wardroom's escape lock in a time that would get you dismissed from the training school. The ferry's cargo door is sixty metres off, and you do not intend to brake much.
    check: {ability: piloting, bands: {11 or more: 200, 10 or less: 201}}
  200:
    text: |
      You come through the ferry from the tail, and meet him in the cockpit as he is tearing open the survival pack. Russian ships still carry a pistol, for wolves. You slap it out of his hand before he has seen what you are, and he snatches up the machete instead.
    status: 1
    next: 192
  201:
    text: |
      You hit the ferry a good deal harder than you meant to, and in a place where there is no door. There is nothing for it but to crawl to the dock's own lock and come in behind him after all.
    injury: 1
    next: 188
  186:
    text: |
      The clamps belong to the station, not the ferry. Somewhere in these menus is a way of telling them that there is a fire drill.
    check: {ability: computing, bands: {12 or more: 202, 11 or less: 188}}
  202:
    text: |
      A boom runs through the hull as twelve steel fingers tighten. They will hold until he can wind the ferry's hatch shut by hand, and that is sixty turns of a stiff crank. When you arrive he has done twenty. He has found the pistol that Russian ships carry in case they land among wolves, but he is badly out of breath.
    status: 1
    choices:
      - {text: Explain his position to him, to: 203}
      - {text: Rush him, to: 191}
  203:
    text: |
      From behind a bulkhead you go through it, clause by clause. He has forty turns to go, and cannot crank and aim at once. Fraud and one killing mean a Russian court and perhaps fifteen years. Firing on an officer means an international one, and life. You know that he likes to compare prices.
    check: {ability: law, modifier: 2, bands: {11 or more: 209, 10 or less: 190}}
  187:
    text: |
      You hear it over the intercom: a hatch, a polite Australian question, and a sound like a melon meeting a wall. When you arrive Kenzy is sitting on him, finishing her apple.

      "Yours, I think," she says. "Only it'll have to go down as mine."
    status: -3
    next: 220
  188:
    text: |
      You come round the last bend, and a bullet goes by and rings away down the trunk. Firearms are forbidden in space, but every Russian ship has one sealed in its survival pack, in case it should come down among wolves. Maslov is half behind the ferry's hatch, working the crank with his free hand.

      "Please don't come any closer," he calls. "I do so dislike this sort of thing."
    choices:
      - {text: Keep him talking, to: 189}
      - {text: Fight it out from cover, to: 190}
      - {text: Rush him, to: 191}
      - {text: Keep your head down, to: 238}
  189:
    letters: [K]
    text: |
      You ask where he thinks he will land. You mention that the wall behind you is two millimetres thick, and that he is not wearing a suit either. You say that he has never in his life hurt anyone who was awake.
    check: {ability: charm, bands: {13 or more: 209, 12 or less: 190}}
  199:
    text: |
      You have only got as far as his name when the light changes in the cockpit behind him. The tug has risen into the window, a metre from the glass, with both its claws open.

      "Go on, Yuri," says Katya over the radio. "Undock. Please."
    next: 209
  209:
    text: |
      The crank stops. After a while the pistol comes floating out through the hatch, butt first, with the safety catch on and its inventory tag neatly tucked in. "I shall want a receipt," says Maslov.
    next: 197
  190:
    text: |
      He fires, and the talking is over. You get behind a fuel trolley and reply with what you have. He is a wretched shot and each round kicks him backwards, but the hatch covers most of him, and it is closing a hand's breadth at every turn.
    fight:
      foe: Maslov
      score: 9
      health: 4
      weapon: pistol
      ranged: yes
      modifier: -1
      won: 198
      lost: 236
      limit: {rounds: 3, to: 218}
  198:
    text: |
      That one gets him on the left hand, the one in the mitten. He screams, and the pistol spins off into the cockpit. You are through the gap before he has finished looking at the damage.
    next: 197
  218:
    text: |
      Click. It held very few rounds; the designers were not expecting many wolves. He drops it, drags a machete out of the survival pack and throws his weight on the crank. The gap is just as wide as you are.
    choices:
      - {text: Go through the gap, to: 192}
      - {text: Let it close, to: 238}
  191:
    text: |
      You draw up both feet against the bulkhead, wait until he glances at the crank, and launch yourself down the middle of the tunnel like a torpedo.
    check: {ability: reflexes, bands: {11 or more: 219, 10 or less: 196}}
  219:
    text: |
      He fires where you would have been if you had been sensible. The recoil turns him head over heels, and you arrive in the middle of it. The pistol goes one way. He goes another, and comes up with the survival pack's machete.
    next: 192
  196:
    text: |
      Something hits you in the side like a swung door. It does not stop you, since nothing up here stops. You carry him backwards into the cockpit and the pistol is knocked under a seat, but his hand closes on the survival pack's machete.
    injury: 1d6
    next: 192
  192:
    text: |
      There is about as much room as in a telephone box, and every surface is a switch. Maslov has stopped smiling at last. Without it, you would not have known him.
    fight: {foe: Maslov, score: 11, health: 6, weapon: knife, won: 197, lost: 236}
  197:
    text: |
      You tie his wrists with a cargo strap and say the words. You have said them before only to an instructor, and are surprised at how they sound. Yuri Maslov, I am arresting you for the murder of Arkady Ilyich Belov, inspector of quality.

      "He never even looked at me," says Maslov. "Five months. I thought that he had seen through me from the first day."
    status: 1
    next: 220
