table: Paragraph
entries:
  220:
    letters: [C]
    text: |
      The ferry leaves one passenger short, with her cargo. Maslov says nothing for eleven weeks. Then the Amundsen reports headaches, and opens a fresh cartridge, and another, and he asks whether it is too late to make a statement.

      They get her turned round. All twenty-two come home, lying very still in the dark to save breath, and Mars is put off for two years. "You caught your murderer," says Spring. "That's the job." He plays the old man's message once more, as far as the word "weight", and switches it off.
    ending: {title: Half the truth, solved: yes}
  222:
    text: |
      The ferry leaves without her cargo. By midnight the whole of Zarnitsa is on the packing line, the Director among them with her sleeves rolled, filling four hundred cartridges and shaking every one.

      You sit in the shuttle with the report form. Maslov will plead guilty; there need be no evidence heard. Box 14 asks for "other offences disclosed". You could fill a page. Hardly anyone here told you the truth, and most of them had been breaking the rules for months, for one another or for him.
    status: 1
    choices:
      - {text: Put down everything, to: 223}
      - {text: Leave Box 14 empty, to: 224}
  223:
    text: |
      It is a model report, and is later used in training. The inquiry that follows it finds every bridged wire and false signature on Zarnitsa. There is a new director now, and a new doctor, and the alarms all work. People are probably alive because of that; you will never know which.

      "You were right," says Spring. "I'd get used to how it feels." The Amundsen reaches Mars in the summer. Nobody from the station writes.
    status: 2
    russian: -3
    ending: {title: By the book, solved: yes}
  224:
    text: |
      Spring reads it through, and stays for some time on Box 14. "Remarkably law-abiding place," he says, and initials it.

      In the summer the Amundsen reaches Mars with air to spare. The same week a parcel comes from Zarnitsa. It holds a flat bottle marked FOR EXTERNAL USE, and a volume of Chekhov with a marker eleven pages from the end. Tied to it is one of the old man's inspection tags, filled in by four different hands.

      It says: "Policeman. Satisfactory."
    russian: 2
    ending: {title: The right weight, solved: yes}
  230:
    text: |
      "Write to the ministry," says the captain, and shuts the hatch. You watch from the dock window as the ferry backs away, taking the body, the cargo and all five of your suspects. At one of her portholes somebody is waving goodbye. The sun is on the glass, and you cannot see who.
    ending: {title: Out of time}
  231:
    text: |
      Misadventure. They are all very nice to you, and you are back at Moonbase for supper.

      Eleven weeks later you are in the canteen when someone turns up the news. The Mars ship Amundsen has a problem with her air. The spokesman is confident: she has hundreds of spare cartridges, he says, all inspected. You put down your fork.
    ending: {title: Misadventure}
  232:
    text: |
      The ferry leaves on time. Your case lasts nine days, until a Moscow advocate proves that the message from Belov's cabin was a fake, and asks why his client should have forged an alibi for an hour at which she had none. By then the other witnesses have scattered, and one cannot be traced at all.

      Spring does not shout. He asks whether you ever wondered who had gone to such trouble over ten past one.
    status: -2
    russian: -2
    ending: {title: A wrongful arrest}
  234:
    text: |
      Grigori Dudko gets twelve years, and does not appeal. Every New Year he sends you a card from the prison workshop, thanking you for your courtesy.

      The third one arrives in the same post as a brochure for a small hotel on the Black Sea. You cannot think how you got on the mailing list, until you see the photograph of the smiling proprietor.
    ending: {title: The willing prisoner}
  235:
    text: |
      The mast goes by nine metres away, and the pack coughs and is silent. Now you do call Kenzy; but the station has passed behind you into the Moon's shadow, and you are a very small thing to look for.

      The suit's fan runs for six hours. You notice when it stops.
    ending: {title: Adrift}
  236:
    text: |
      It does not hurt as much as it should. Round red beads are drifting past your face, and you think that somebody ought to bag them. A long way off a hatch closes, and a pleasant voice says that it is so sorry.

      They name a corridor after you at Moonbase. It is the one that leads to the stores.
    ending: {title: Killed at the hatch}
  237:
    text: |
      Maslov insists that there are no hard feelings. He shakes your hand, using his right, and gives you a tube of coffee for the journey.

      You know, and he knows that you know. You keep the file in your locker for the rest of your service, and on bad nights you take it out and look for the hour that you should have spent differently.
    russian: -1
    ending: {title: No case to answer}
  238:
    text: |
      The hatch closes, the clamps let go, and the ferry falls away toward the Earth. She comes down four hundred kilometres from where she should, in a forest. The searchers find the cabin tidy, and a set of tyre tracks.

      "You're alive," says Spring. "I prefer that, on the whole; there's less paperwork." But the file stays open, with your name on the front.
    ending: {title: The one that got away}
  239:
    text: |
      He does not mean it. He only pushes you away, with all his strength, and there is a valve wheel behind your head. The last thing you hear is Grigori Dudko calling for the doctor, suddenly and completely sober.
    ending: {title: Killed in the air plant}
  240:
    text: |
      You lean out a moment too long, and the red dot finds your chest.

      The station's report is a sympathetic one. It notes that the officer was inexperienced, that the hold is no place for a visitor, and that this makes two tragic accidents in one week. The ferry leaves on time.
    ending: {title: Killed in the hold}
