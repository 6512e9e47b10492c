table: Paragraph
entries:
  159:
    text: |
      A two-note chime sounds through the station, and a voice calls passengers to the ferry. You have let the clock run out. You fling yourself down the trunk, skinning your knuckles, and arrive as the ferry's captain is reaching for the hatch. All five are behind him. You need a reason that he cannot refuse, and you have one breath to give it in.
    check: {ability: law, bands: {12 or more: 158, 11 or less: 230}}
  158:
    text: |
      You point out that a body cannot be exported until the investigating officer has signed for it, and that you seem to have mislaid your pen. The captain looks at you with loathing. "Ten minutes," he says. Spring will hear about this.
    status: -1
    next: 160
  160:
    text: |
      The wardroom again, and the same five faces round the samovar. Their bags float behind them on short leads, like dogs. Through the wall you can hear the ferry's pumps.

      You run through it once more. When did he die, and who was free then? What did the killer know about Arkady Belov, and what did the killer get wrong?
    next: 168
  168:
    text: They are waiting for a name.
    question: What is your verdict?
    notebook: yes
    choices:
      - {text: Accuse Director Voronina, to: 161, once: yes}
      - {text: Accuse Grigori Dudko, to: 162, once: yes}
      - {text: Accuse Dr Sarkisian, to: 163, once: yes}
      - {text: Accuse Yuri Maslov, to: 164}
      - {text: Accuse Katya Orlova, to: 165, once: yes}
      - {text: Find that it was an accident, to: 231}
  161:
    letters: [T]
    text: |
      She had a station to save, you say, and one old man stood in the way. Where was she at ten past one? "Asleep," says Voronina, "for the first time in a week." Nobody can confirm it. She takes off her keys and hands them to the quartermaster, and tells him to see that the cargo leaves on time.
    next: 232
  171:
    text: |
      You set it out: the motive, the drug, the flood of gas at four minutes past eleven. "At four minutes past eleven," says Voronina, "I was being called an imbecile by a deputy minister, on a recorded line. It is an experience that I see I can now pass on."
    status: -2
    russian: -2
    next: 168
  162:
    letters: [T]
    text: |
      You have hardly said his name when Dudko holds out his wrists. "Yes," he says. "It was me. Thank you." He will sign anything. It is the easiest arrest you will ever make, and you wonder why it feels like treading on a stair that is not there.
    next: 234
  172:
    text: |
      Dudko is perfectly willing, but when you come to the time, Katya cuts in. "At eleven he was losing four hundred roubles to me at cards. He didn't leave the table until midnight. He couldn't have found the door." Dudko looks from her to you, bewildered to be innocent.
    status: -2
    russian: -1
    next: 168
  163:
    letters: [B]
    text: |
      She has the drugs, she has no alibi, and she has been hiding something since you came aboard. Dr Sarkisian opens her mouth, glances at Katya, and closes it again. Whatever the secret is, she has decided to keep it for him. She takes her hands out of her pockets so that you can tie them.
    next: 232
  193:
    text: |
      "I see," says the doctor. "I drugged him with my own tablets. And then, wishing everything to look natural, I, who had tested his eyes, switched on his reading lamp, gave him a book and had him type a letter." She lets you think about it. "Whoever did this, officer, did not know him at all."
    status: -2
    russian: -1
    next: 168
  165:
    letters: [B]
    text: |
      She lied about being in bed, you say, and she was closer to him than anyone; close enough to expect something. Katya does not answer. She comes across the table with her nails out, and it takes three people to hold her, and in the report it looks very like guilt.
    next: 232
  195:
    text: |
      "I read to him every night for eight months," says Katya, very low. "Do you think I would have left him holding a book?" There is no answer to that. In the silence someone coughs sympathetically, and offers you more tea.
    status: -2
    russian: -1
    next: 168
  164:
    letters: [B, T]
    text: |
      "I?" Maslov is not even offended. "But I saw him alive at five to twelve, he wrote to maintenance at ten past one, and from midnight I was in front of a camera. Which part do you dispute?"

      All of it, in your bones. But bones are not admissible.
    next: 169
  174:
    text: |
      Belov died at four minutes past eleven, you say. The message was a fake, and it was sent for the benefit of someone who had an alibi for one o'clock.

      "According to a machine," says Maslov gently, "on this station, where the clocks cannot agree on lunch. I saw him at five to twelve with my own eyes, reading. Can you show that I did not? And if it was eleven, where was the doctor?" Heads turn. You are one fact short.
    next: 169
  194:
    text: |
      You tell them that Belov was blind, and watch it strike three faces. So he was not reading at five to twelve, or at any other time.

      Maslov spreads his hands. "Then he was holding the book and pretending, poor man, as he did for all of us. I was deceived. He could still have felt his way round a keyboard at ten past one, and by then I was on camera." If only you could prove when Belov died.
    next: 169
  169:
    text: The Director looks at her watch. You have one more throw.
    choices:
      - {text: Produce the empty extinguisher, to: 175, clue: E}
      - {text: Bluff, to: 170}
      - {text: Withdraw the charge, to: 237}
  170:
    text: |
      You take out your recorder and turn it over in your fingers. Belov dictated everything, you remark. He was dictating last night when he fell asleep, and the machine runs for six hours. You wonder whether Mr Maslov would like to say anything before you play it.
    check: {ability: charm, bands: {14 or more: 176, 13 or less: 177}}
  175:
    text: |
      You let it go in the middle of the room, where it turns slowly, tags fluttering. It was emptied through Belov's door, you say, and replaced from a locked cage, and hidden in a locked hold. One person has both keys. And its horn gets cold enough to take the skin off a hand.

      "Yuri," says Dr Sarkisian, "you have had that mitten on since breakfast. Show me."
    next: 180
  176:
    text: |
      "There was no recorder," says Maslov, smiling. "I looked."

      The smile stays where it is for a second or two after he has heard himself.
    next: 180
  177:
    text: |
      "By all means," says Maslov. "I should like to hear his voice again." He waits. They all wait. After a while you put the recorder back in your pocket.
    status: -1
    next: 237
  204:
    text: |
      Belov died at four minutes past eleven, you say, and you make each of them account for that minute. The Director was talking to Moscow; Dudko and Katya were at cards. That leaves two. A dead man sends no messages, so somebody set that one to go at ten past one, which did nothing for the doctor and everything for the man on the ferry's camera.

      "Arithmetic," says Maslov sadly. "Machines can be wrong. I have told you nothing but the truth."

      He has not, and one sentence shows it.
    next: 205
  205:
    text: You leaf through your notebook to what Maslov said at the samovar.
    question: Which of his words do you read back to him?
    choices:
      - {text: That he went to load the ferry until six, to: 207, once: yes}
      - {text: That Belov was reading his Chekhov, to: 206}
      - {text: That he wished he had stopped to talk, to: 208, once: yes}
  207:
    text: |
      "But I did," says Maslov, and the ferry's captain, called on the intercom, confirms it with some warmth. It is the one part of his story that he took trouble to make true. You feel the room begin to slip away from you.
    status: -1
    next: 205
  208:
    text: |
      "Is regret now an offence?" says Maslov, and even Katya looks embarrassed for you. Never mind what he says he felt. What does he say that he saw?
    status: -1
    next: 205
  206:
    text: |
      "'He was reading his Chekhov.' Mr Maslov, Arkady Belov had been blind since March."

      Dudko says something short. The Director's hand goes to her mouth. "Then he was pretending," says Maslov, and you ask whether that was before or after he had been dead for fifty minutes.

      "The doctor knew," you go on. "She would never have lit a lamp for him, or had him type. That cabin was arranged by someone who had seen him carry a book about, and believed it. You had a perfect alibi. All you needed was to say nothing. But you had made such a nice picture, and you wanted someone to look at it."
    status: 1
    next: 180
  180:
    letters: [C]
    text: |
      "But why?" says Voronina. "What had Arkady ever done to him?" You have to admit that you do not know. Something was the wrong weight; you never found out what.

      An odd look of relief crosses Maslov's face. Then he reaches behind him and opens the tap of the samovar.
    next: 183
  182:
    text: |
      You send the heavy cartridge gliding across to Dudko, who catches it, frowns and shakes it. Four hundred like that, you say. The good ones went to the ice miners, for the price of a small hotel.

      "They always carry a reserve," says Maslov. "They might have been perfectly all right." He looks round for someone to agree. Then he reaches behind him and opens the tap of the samovar.
    next: 183
