table: Paragraph
entries:
  110:
    letters: [B]
    text: |
      Katya Orlova is head down in the tug's engine, and stays there. Her suit hangs by the airlock, its bottle three-quarters empty. The slate beside it says that the lock was cycled at two this morning, and again at three.

      "I was in bed," says the engine. "I told you."
    hours: 1
    choices:
      - {text: Play her Belov's message, to: 111}
      - {text: Caution her and demand the truth, to: 112}
  111:
    text: |
      You hold the recorder down among the pipes and let him speak. The spanner stops. When he gets to "It need not be a clever one" there is a sort of hiccup.

      You say that you are the one they sent, and that you are sorry to be late.
    check: {ability: charm, bands: {10 or more: 113, 9 or less: 114}}
  112:
    text: |
      You recite the caution and the penalty for a false statement. A pilot's licence, you add, does not survive a conviction. It is not a thing that you will enjoy remembering.
    russian: -1
    check: {ability: law, bands: {11 or more: 116, 10 or less: 114}}
  113:
    text: |
      She comes out backwards, wiping her nose on her wrist. "He said to trust the policeman if the policeman listened. So listen. He was blind. Since March, from the pressure. I read him his gauges and his letters, and the doctor lied on his forms, and nobody else knew, nobody. He was so proud of that. Blind, and still the only one here who could see anything."
    status: 1
    tick: {B: 30}
    note: Belov had been blind since March. Only Sarkisian and Orlova knew.
    next: 117
  114:
    text: |
      "You didn't know him," she says. "You don't know one thing about him. Come back when you do." She pulls the cowling shut over her own head.

      On your way out you look at her tether reel. The counter has not been reset: eighty metres. There is only one thing on Zarnitsa eighty metres from this lock, and that is the tip of the radio mast.
    note: Orlova went out to the radio mast at 02:00.
    choices:
      - {text: Go out and see what is there, to: 118}
      - {text: Go back to the junction, to: 25}
  115:
    text: |
      You rap on the tug's cowling and say that you have come back, as instructed, knowing one thing.
    next: 140
  116:
    text: |
      "The mast," she says, white with hatred. "I put a bag on the mast because he asked me to. At two, when the dock was empty. Before that I was playing cards with Dudko, half past ten to midnight. That is a true statement. Now go and get it yourself, and I hope your line breaks."
    note: Orlova hid a bag on the mast for Belov. She was with Dudko from 22:30 to midnight.
    choices:
      - {text: Go out for the bag, to: 118}
      - {text: Go back to the junction, to: 25}
  140:
    text: |
      Katya Orlova has a spanner in her fist and an answer ready. You ask her, instead, whether he liked the Chekhov: whether she had got far with reading it to him.

      The spanner drifts out of her hand. "We had eleven pages left," she says. "He kept making me go back. He didn't want to finish it." It is a good while before she can say anything else, and you let it be.
    hours: 1
    next: 117
  117:
    text: |
      "At dinner he gave me a bag. He said, put it where nobody will tidy it. I played cards with Dudko from half past ten to midnight, and at two, when the dock was quiet, I tied it to the top of the mast. I thought it was one of his games. I went right past his corridor." She breathes. "I'm grounded until the ferry goes, officially. But if you go out, I'll be listening."
    tick: {K: 10}
    note: Orlova hid a bag on the mast for Belov. She was with Dudko from 22:30 to midnight.
    choices:
      - {text: Go out for the bag, to: 118, until: 129}
      - {text: Go back to the junction, to: 25}
  118:
    text: |
      Through the airlock window the mast runs out into the dark, thin as a fishing rod, with a speck of orange at its tip. The long tether is locked to Katya's harness. The visitor's suit on the next peg is older than you are, and will take an hour to make safe.
    hours: 1
    choices:
      - {text: Fly out in your own suit, to: 119, item: space_suit}
      - {text: Fly out in the visitor's suit, to: 120}
      - {text: Climb the mast in the visitor's suit, to: 123}
  119:
    text: |
      Your own suit smells of you and does what it is told. The door opens on the whole Moon, sliding by beneath your boots without a sound. You line up on the orange speck and squeeze.
    check: {ability: piloting, modifier: 2, bands: {11 or more: 121, 10 or less: 122}}
  120:
    text: |
      You tape the cuffs and stuff the boots with socks. The thruster pack's controls are labelled in Russian, and the labels have worn off. Outside, with the craters pouring past below, you choose the likeliest lever.
    hours: 1
    check: {ability: piloting, bands: {11 or more: 121, 10 or less: 122}}
  123:
    text: |
      Once the suit holds air, you go hand over hand. Each glove is a hard little balloon that must be crushed shut on every rung, and there are two hundred and sixty rungs. Somewhere past the two hundredth your fingers stop reporting back.
    hours: 1
    check: {ability: physical, bands: {10 or more: 121, 9 or less: 124}}
  124:
    text: |
      You reach for a rung, watch your hand arrive, and watch it fail to close. It is all very gentle. The mast begins to turn away from you like someone at a party.
    next: 122
  122:
    text: |
      Moon, stars, station, Moon. You are tumbling, and the mast is going by. A guy wire swings up out of the glare; it will be within reach for about half a second.
    check: {ability: reflexes, bands: {10 or more: 125, 9 or less: 126}}
  125:
    text: |
      You get an elbow round it. The jerk nearly takes your arm off, and bursts the pouch at your hip. Something of yours sails away, twinkling, to become a very small moon of the Moon. When you can see again you work your way up the wire.
    injury: 1
    special: |
      for item in take([thing for thing in kit if thing != space_suit], 1):
          lose(item)
    next: 121
  126:
    letters: [K]
    text: |
      You miss. By the time you have stopped the spin, Zarnitsa is the size of your hand and the fuel needle is lying on its pin. There may be one good burn left. There is also the radio, and Kenzy, and the log.
    choices:
      - {text: Call Kenzy, to: 127}
      - {text: Trust the one burn, to: 128}
  136:
    text: |
      You miss, and have time to think about it. Then a shadow falls across you, and a steel claw closes on your backpack as tenderly as a cat lifting a kitten.

      "I am testing the tug's engine," says Katya in your ear. "It is not flying if it is a test. Nobody needs to write it down." She sets you on the tip of the mast.
    next: 121
  127:
    text: |
      It takes Kenzy an hour to undock, find you and scoop you up, and she talks for all of it. "Anywhere else I can drop you?" she finishes. You point, humbly, at the mast.
    hours: 1
    status: -2
    next: 121
  128:
    text: |
      In orbit you cannot simply aim at a thing; you must aim at where it would least expect. You do the sum twice, get two answers, and split the difference.
    check: {ability: piloting, bands: {10 or more: 121, 9 or less: 235}}
  121:
    text: |
      The tip of the mast. An orange laundry bag is tied there with a pilot's knot. As you work it loose the Earth comes up over the grey horizon, absurdly blue, and you stay a few seconds longer than the inquiry strictly requires. Then you follow the rungs home.
    next: 129
  129:
    text: |
      In the bag are an air cartridge, sealed and labelled as new, and a pocket recorder.

      "Good day, policeman. Take it in your hand and shake it. Nothing has weight here, but everything has reluctance, and this is four hundred grams too reluctant. It is full of somebody's old breath. It has been used, and given a new label, and the good one sold, I suppose, to the ice miners. Anyone who reads labels would pass it. I have tried thirty from the Mars cargo and all are the same. I do not yet say who. But they go into the stores light, and they come out heavy."
    status: 1
    tick: {C: 2}
    gain: [cartridge]
    note: The Mars cartridges are used ones, relabelled. Belov had found out.
    healing: yes
    next: 25
