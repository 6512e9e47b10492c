table: Paragraph
# Dead Air. These files give the mystery away: play it first.
#
# The clues:
#   A  +1  knows Article Nine         G  +1  suspects Belov's eyes     T +10  the true time of death
#   B +30  Belov was blind            K +10  Katya's trust (lasting)   W  +1  told Maslov too much
#   C  +2  the cartridges are spent   S  +1  the tea was drugged       X  +1  the new extinguisher
#   E  +1  the empty extinguisher
entries:
  1:
    text: |
      DEAD AIR

      "Listen to this," says Commander Spring.

      The voice is old, Russian and in no hurry. "Here is Belov, inspector of quality, Zarnitsa station. I have something which is the wrong weight. Please send a policeman before Friday's ferry. It need not be a clever one."

      "I thought of you at once," says Spring.

      You have been a Star Cop for nineteen days. It is five hours from Moonbase to Zarnitsa, and you have the shuttle's back seat to yourself.
    note: Belov sent for the police about something that was "the wrong weight".
    choices:
      - {text: Dig into the station's records, to: 2}
      - {text: Read up on your powers aboard a Russian station, to: 5}
      - {text: Call Spring back and ask what he would do, to: 8}
  2:
    text: |
      Zarnitsa packs air cartridges: the drums of white granules that soak up what people breathe out. Every ship beyond the Moon depends on them. That much is in the brochure. The inspection reports are in a ministry archive that seems to have been designed as a punishment.
    check: {ability: computing, bands: {11 or more: 3, 10 or less: 4}}
  3:
    text: |
      Arkady Belov has filed a report every week for nine years, and you come to like him. He once rejected a batch because the labels were "insincere". The early reports bristle with tables and little hand-drawn diagrams. Since March there have been no diagrams, and no tables either. He has taken to dictating them.
    note: Belov has dictated all his reports since March.
    next: 9
  4:
    text: |
      The archive offers you the canteen menus for 2024, twice. You do come away with the ferry's manifest: four hundred cartridges, to be handed on to the Mars ship Amundsen. She carries twenty-two people, and for seven months those cartridges will be all that stands between them and their own breath.
    note: The ferry's cargo is 400 air cartridges for the Mars ship Amundsen.
    next: 9
  5:
    text: |
      The Orbital Policing Treaty was drafted by eleven governments, each hoping that it would apply to the other ten. You wedge your knees under the seat in front and begin on the annexes.
    check: {ability: law, bands: {10 or more: 6, 9 or less: 7}}
  6:
    text: |
      There it is, between salvage and livestock. Under Article Nine an officer may delay any departure by two hours "for the preservation of evidence", by saying so to the station's director in person. Nobody appears ever to have tried. You learn the wording by heart.
    tick: {A: 1}
    note: Article Nine lets you delay the ferry. You must say so to the Director.
    next: 9
  7:
    text: |
      You wake with the treaty stuck to your cheek. One thing went in before you dropped off: your authority covers the station and stops at its hatches. Anyone who leaves on a Russian ferry is in Russia, and so is anything they have packed.
    next: 9
  8:
    text: |
      "Already?" says Spring. There is a pause, only part of which is distance. "All right. Everybody will lie to you. Don't get excited. Most of them will be lying about something else, and your job is to find out what, so that you can cross them off. The one you want is the one whose lie was unnecessary."
    status: -1
    next: 9
  9:
    text: |
      Zarnitsa rises over the edge of the Moon, a bundle of grey cylinders with a long radio mast and a ferry nuzzling one end. Nothing spins: you will be weightless throughout.

      "They've gone very quiet," says Pal Kenzy from the pilot's seat. "Want to park it? They'll all be at the windows. Russians respect a good docking."
    choices:
      - {text: Take the controls, to: 10}
      - {text: Leave it to Kenzy, to: 13}
  10:
    text: |
      The docking target is a black cross the size of a dinner plate. At thirty metres the sun comes round the mast and turns the whole window white.
    check: {ability: piloting, bands: {11 or more: 11, 10 or less: 12}}
  11:
    text: |
      You hold what you had, count to six and touch the thrusters once. The latches close with the sound of a well-made handbag. "Adequate," says a young woman's voice on the radio, and Kenzy raises her eyebrows. It is evidently a rave.
    russian: 1
    next: 14
  12:
    text: |
      You correct, then correct the correction. Zarnitsa rings like a dropped saucepan, and the control column hits you in the mouth. "Please come in," says the radio, "since you have knocked."
    russian: -1
    injury: 1
    next: 14
  13:
    text: |
      Kenzy docks with one hand, eating an apple. "I'll stay with the bus," she says. "Shout if you need rescuing. I'll have to put it in the log, mind, and Nathan reads the log."
    next: 14
  14:
    text: |
      Director Irina Voronina waits inside the hatch, as upright as it is possible to be where there is no up.

      "You have had a wasted journey. Arkady Belov died last night in his bunk. At ten past one he sent a message to maintenance: his fan was rattling and he had switched it off. Without a fan, officer, the breath does not go away. It gathers round the head. We found him at seven." She looks at a point beside your ear. "The ferry leaves in eight hours, with the body, the cargo and everyone who was on that shift."
    clock: 8
    note: Belov was found suffocated at 07:00. A message at 01:10 said he had switched off his fan.
    choices:
      - {text: Say you are sorry and ask her leave to look round, to: 15}
      - {text: Declare the station a crime scene, to: 16}
  15:
    text: |
      "Nine years he was a stone in my shoe," she says. "One gets used to walking so." For a moment she looks straight at you. "Ask your questions. Five of us were on this side of the pressure doors last night. I will fetch the others."
    russian: 1
    next: 17
  16:
    text: |
      You say it for the recorder, with the time, exactly as you were taught. It is the correct procedure, and it goes down like a toast to the Tsar. "Five of us were on this side of the pressure doors," says Voronina. "You will want to count us yourself."
    status: 1
    russian: -1
    next: 17
  17:
    text: |
      They gather round the wardroom samovar.

      "I last saw him at dinner," says Voronina. "We discussed nothing."

      Dr Lena Sarkisian keeps her hands in her pockets. "He was in perfect health. I put the death at about two, going by his message. I was alone in my surgery all night."

      "The alarm should have woken him," says Grigori Dudko, the engineer, a huge man with red eyes. "I don't know why it didn't. I was in bed from ten."

      "So was I," says Katya Orlova, who flies the tug. "My own." She is about twenty-four, and looks as if she would like to bite someone.

      "Then I suppose I was the last," says Yuri Maslov, the quartermaster, who has an oven mitten on and is handing round the tea. "Five to twelve. His door was open and he was reading his Chekhov. I said good night and went to load the ferry until six. I wish I had stopped to talk."
    note: >-
      Statements. Voronina: last saw him at dinner. Sarkisian: he was in perfect health; she was alone
      all night. Dudko and Orlova: in bed from ten. Maslov: saw him reading at 23:55, then loaded the
      ferry until six.
    next: 18
  18:
    text: |
      Afterwards Maslov finds you a berth, a towel and a pair of grip slippers in nearly your size. He is the first person here to have smiled.

      "Don't mind them, they are grieving. But it is a long way to come for a fan. They say the old man telephoned you. If I knew what it was about, perhaps I could save you some time?"
    choices:
      - {text: Play him the message, to: 19}
      - {text: Say that it was a routine visit, to: 20}
  19:
    text: |
      He listens with his head on one side. "The wrong weight. And nothing weighs anything here! Poor Arkady Ilyich." He thinks. "I should not gossip. But ask Dudko why the air plant smells like a bakery, and ask little Katya what she was doing outside at two in the morning. And I will tell everyone that you are a good sort."
    russian: 1
    tick: {W: 1}
    note: Maslov says that the air plant smells of yeast and that Orlova went outside at 02:00.
    next: 25
  20:
    text: |
      "Of course. Discretion." He taps his nose and shows you how the light works. When he has gone you play the message again, quietly. Forty years in space, that voice has. It does not sound like a man who would switch off his own fan.
    next: 25
  25:
    out_of_time: 159
    text: |
      You hang in the central junction, under the clock. Each visit will take an hour or more, and you must call the crew together while there is still time on it.
    notebook: yes
    choices:
      - {text: Search Belov's cabin, to: 30, once: yes}
      - {text: Visit Dr Sarkisian and the body, to: 50, once: yes}
      - {text: Go back to the surgery, to: 49, after: 50}
      - {text: Look for Dudko in the air plant, to: 70, until: 80}
      - {text: Go back to the air plant, to: 71, after: 80, until: 85}
      - {text: Call on Director Voronina, to: 90, once: yes}
      - {text: Go back to the Director, to: 105, after: 90}
      - {text: Find Katya Orlova at the tug dock, to: 110, once: yes}
      - {text: Tell Katya that you know about his eyes, to: 115, clue: B, after: 114, until: 117}
      - {text: Go out to the radio mast, to: 118, after: 117, until: 129}
      - {text: Fetch the bag that Katya hid, to: 118, after: 116, until: 129}
      - {text: See Maslov in the stores, to: 130, once: yes}
      - {text: Get into the cargo hold, to: 137, until: 147}
      - {text: Trace the message in the radio room, to: 150, once: yes}
      - {text: Rest in your berth, to: 26}
      - {text: Ask Spring for help, to: 27, once: yes}
      - {text: Call the crew together and give your verdict, to: 160}
  26:
    text: |
      You zip yourself to the wall and get out the first-aid tin. Above your face a small fan turns behind its grille. You had never noticed one before today. Now you find that you cannot shut your eyes unless you can feel it on your skin.
    hours: 1
    healing: yes
    next: 25
  27:
    text: |
      Spring hears you out. "You've two things saying he was alive at midnight and after, and neither of them is him. So find out when he really died. Machines keep diaries. Then get to know him. What could he do, what couldn't he, who knew? And somebody might ask what was the wrong weight." He sighs. "I did say it needn't be a clever one, didn't I? No, that was him."
    status: -1
    next: 25
