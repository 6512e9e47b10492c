table: Paragraph
entries:
  49:
    text: |
      Dr Sarkisian is packing, and has been packing the same drawer since you left. She makes you wait until she has finished with it again.
    hours: 1
    next: 51
  50:
    text: |
      Belov is in a grey bag, strapped to the surgery's one couch. Someone has combed his hair.

      "I have written 'misadventure'," says Dr Sarkisian. "It is a good word. It sounds as if he had been enjoying himself." Behind her is an eye chart, and a filing drawer that she has placed herself in front of without seeming to know it.
    hours: 1
    next: 51
  51:
    text: The doctor waits, hands in pockets.
    choices:
      - {text: Examine the body, to: 52, once: yes}
      - {text: Put the tea through her analyser, to: 61, item: tea_bulb}
      - {text: Ask about sleeping tablets, to: 58, until: 59}
      - {text: Ask what was wrong with his eyes, to: 63, clue: G, once: yes}
      - {text: Borrow her dressings, to: 67, once: yes}
      - {text: Leave the surgery, to: 25}
  52:
    text: |
      You draw down the zip. He has a long, obstinate, humorous face. You apologise to it under your breath, and begin.
    check: {ability: medical, bands: {14 or more: 53, 10-13: 54, 9 or less: 55}}
  53:
    text: |
      Carbon dioxide, certainly. But the white patch on his ear, the one that was nearest the door, is frostbite, and nobody gets that from his own breath. His shins and forehead carry bruises of every age.

      Last, for thoroughness, you shine a light into his eyes. You look for a long time. When you raise your head the doctor is studying the ceiling.
    status: 1
    tick: {G: 1}
    note: Belov had frostbite on one ear, many old bruises, and badly damaged optic nerves.
    next: 51
  54:
    text: |
      He suffocated, and did not struggle. Two things are odd. One ear has a hard white patch which on Earth you would call frostbite. And his shins and forehead are covered in small bruises, some fresh and some months old. After forty years in space, Arkady Belov had started bumping into things.
    note: Belov had frostbite on one ear, and months of small bruises.
    next: 51
  55:
    text: |
      He is dead. You feel sure that there is more to be said, but the textbook pictures were all of people lying down, and the sight of his hands floating up toward you drives the rest out of your head.
    choices:
      - {text: Call Dr Shoun at Moonbase to talk you through it, to: 57}
      - {text: Close the bag, to: 51}
  57:
    text: |
      Anna Shoun is so kind about it that you would rather have been shouted at. "Now the camera a little to the left, please. Now the small light. No, the other end of it." The call goes into the log, all twenty minutes. But under her direction you start again, and this time you see.
    status: -1
    next: 54
  58:
    letters: [S]
    text: |
      "Arkady? He would not take an aspirin. He said that he liked to know what was going on." She does not look at the drug cabinet. "If you have some reason for asking, show me. Otherwise it stays locked."
    next: 51
  59:
    text: |
      You tell her what was in the tea. She unlocks the cabinet, counts the somnazine, counts it again and goes grey. Six short.

      "I have the only key. I know how that sounds. But this carton came up from the stores only yesterday, late, and I signed without opening it." She turns it over. The seal has been slit and very nicely gummed down. "Now, why would I do that to my own carton?" Because you are clever, doctor, you think. Or because you didn't.
    note: Six tablets are missing from a resealed carton. Sarkisian has the key; it came from the stores.
    next: 51
  61:
    text: |
      You work the analyser yourself, with your back to her. It drinks the last of the tea, thinks, and prints a slip. Water, tannin, sugar, cherry jam, and enough somnazine to keep a man asleep through a house fire.
    tick: {S: 1}
    lose: [tea_bulb]
    note: The tea was heavily drugged with sleeping tablets.
    next: 51
  63:
    text: |
      "Nothing was wrong with his eyes. I tested them in June. It is in his file, with my signature." She has gone perfectly still. "Do you know what is done to a doctor who signs a false certificate of fitness?"
    choices:
      - {text: Tell her that you think she did it out of kindness, to: 64}
      - {text: Tell her exactly what is done, to: 65}
  64:
    text: |
      You put your recorder away where she can see you do it. You say that someone combed his hair this morning, and that you do not believe it was the Director.
    check: {ability: charm, bands: {10 or more: 66, 9 or less: 68}}
  65:
    text: |
      Two years, you say, and struck off. But there is a clause that protects a witness who corrects the record in the course of a murder inquiry, and you do your best to quote it.
    check: {ability: law, bands: {10 or more: 66, 9 or less: 68}}
  66:
    text: |
      "He was blind," she says. "It happens, after so long up here: the fluid presses on the nerve. Since March he could tell light from dark, no more. They would have sent him down, and with those bones he would have lived a year, in a bed.

      "So he learned the station by heart. He carried a book about, as a kind of joke. He was so rude to everyone that nobody came close enough to notice. I knew, and Katya, who read him his gauges. Not another soul."
    status: 1
    tick: {B: 30}
    note: Belov had been blind since March. Only Sarkisian and Orlova knew.
    next: 51
  67:
    text: |
      She pushes a tray toward you without a word. It is the best-kept thing on the station, each packet squared to the next. On the lid somebody has stuck an inspection tag: "Satisfactory. A.B." It has been covered with tape so that it will not wear.
    healing: yes
    next: 51
  68:
    text: |
      "He was in perfect health," says Dr Sarkisian, and you watch the shutters come down. The filing drawer is behind her. You have the right to open it, but the notes will be in Russian, in a doctor's handwriting, and the whole station will hear that you did.
    choices:
      - {text: Seize the files and spend an hour on them, to: 69}
      - {text: Let her be, to: 51}
  69:
    text: |
      There are two files on Belov. One is typed, and describes a man who could be a fighter pilot. The other is in pencil. You are halfway through it, with a dictionary, when she takes it gently out of your hands.
    hours: 1
    russian: -1
    next: 66
