table: Paragraph
entries:
  90:
    text: |
      Voronina's office has a desk, bolted to what she has decided is the floor. A cavalry sabre is wired to the wall behind it; it must have cost a year's salary to bring up.

      "Moscow is looking for a station to close," she says. "If this cargo is late, they will have found one. Sixty families. I tell you so that you need not trouble to discover my motive."
    hours: 1
    next: 91
  105:
    text: |
      Voronina is on the line to the ministry, saying "Yes" at intervals. It is most of an hour before she hangs up and pinches the bridge of her nose.
    hours: 1
    next: 91
  91:
    text: '"Well, officer?"'
    choices:
      - {text: Ask to see the cargo's papers, to: 92, once: yes}
      - {text: Demand that she delay the ferry, to: 98, once: yes}
      - {text: Ask for the key to the cargo hold, to: 101, once: yes}
      - {text: Put the heavy cartridge in her hands, to: 104, item: cartridge, once: yes}
      - {text: Leave the office, to: 25}
  92:
    text: |
      She slides the certificate under a clip. Four hundred cartridges, inspected and passed, with Belov's violet stamp at the foot and yesterday's date. "His last piece of work," she says, and folds her arms.
    check: {ability: perception, bands: {11 or more: 93, 10 or less: 94}}
  93:
    text: |
      She folded them a little too late. There is violet ink on the side of her right thumb, scrubbed but not gone. Through the open door, two clerks from the day shift have stopped typing.
    choices:
      - {text: Close the door before you mention it, to: 95}
      - {text: Order her to turn out her desk, to: 96}
  94:
    text: |
      It looks like every certificate you have ever seen. Yet why would a man pass a cargo on the same day that he sent for the police? You ask her. "He was a complicated person," says Voronina. You could have the desk searched, if you cared to make an enemy.
    choices:
      - {text: Order her to turn out her desk, to: 96}
      - {text: Hand the certificate back, to: 91}
  95:
    text: |
      You slide the door shut and remark that lemon juice is good for ink. She looks at her thumb for some time. Then she opens a drawer, and Belov's rubber stamp floats up between you. "Thank you for the door," she says.
    russian: 1
    next: 97
  96:
    text: |
      She does it herself, drawer by drawer, with the clerks looking on. Pens, indigestion tablets and a child's drawing spread slowly through the room. Belov's rubber stamp is in the last drawer, still wet. She will not forgive you, but she answers.
    status: 1
    russian: -2
    next: 97
  97:
    text: |
      "He came here at ten last night and refused to pass the cargo. He would not say why; he said he would tell the policeman. I shouted. I showed him the figures, I put them right under his nose, and he would not even look! So I warned the stores and the dock that we might not be loading, and from half past ten until a quarter past twelve I was on the screen to the deputy minister, begging.

      "This morning he was dead and the stamp was in his locker. That is my crime. I have no other."
    note: >-
      Belov refused to pass the cargo at 22:00. Voronina told the stores and the dock, then was on a
      call from 22:30 to 00:15. She stamped the certificate herself.
    next: 91
  98:
    letters: [A]
    text: |
      "On what authority?" She has the treaty in her desk, and the look of someone who has read it. You are nearly sure that there is an article about this.
    check: {ability: law, bands: {13 or more: 99, 12 or less: 100}}
  99:
    text: |
      "Article Nine," you say, and give it to her word for word. She looks it up. She reads it twice, with the reluctant pleasure of one official admiring another's work, and reaches for the microphone. "Two hours. One orbit. After that not the Secretary-General himself."
    hours: -2
    next: 91
  100:
    text: |
      You try Article Twelve. "That concerns the transport of bees," says Voronina. "The ferry will leave on time." She makes a small note, and you do not suppose that it is about bees.
    russian: -1
    next: 91
  101:
    text: |
      "The hold is under customs seal. There are two keys, the quartermaster's and mine." You say that you only want to be able to write that you looked, and that a report with nothing left out is the kind that closes a file for good.
    check: {ability: charm, bands: {11 or more: 102, 10 or less: 103}}
  102:
    text: |
      She lifts a chain over her head and sends it across the desk, uncoiling as it comes. "Look, then. And if you find nothing, write that in large letters."
    gain: [pass_key]
    next: 91
  103:
    text: |
      "I am not persuaded by speeches," she says. "I go by what my people tell me. If they speak well of you, the key will be in your berth. If not, you may apply to Moscow, who reply within ninety days."
    special: |
      if russian_status >= 2:
          gain(pass_key)
    next: 91
  104:
    text: |
      She shakes it once. She began on the packing line, thirty years ago, and you see her arms understand before she does. "How many?" she whispers. "I stamped them. Twenty-two people, and I stamped them."

      She turns and untwists the wires from the sabre. "They give you no weapon, I think. This is purely ceremonial. My great-grandmother, however, was not."
    russian: 1
    gain: [sabre, pass_key]
    next: 91
