# To write your own adventure, copy this variant's folder and change this file.
# `entries:` replaces every paragraph of the base game. All the fields are listed in paragraphs.rules.
table: Paragraph
entries:
  1:                                    # every adventure starts at 1
    text: |
      MOON SHOT

      One of the two golf balls that Alan Shepard hit in 1971 has gone from the Moonbase museum. The case is locked and the glass is whole. "It was there when I dusted it at six," says Mr Pell, the curator. "It must be the cleaner. She has a key, and she leaves on the noon shuttle."
    clock: 3                            # sets the hours left
    next: 2
  2:
    out_of_time: 40                     # read instead when the clock is at 0
    text: The gallery is empty, apart from Mr Pell and a wax Neil Armstrong.
    choices:                            # at least one must have no condition
      - {text: Examine the case, to: 3, once: yes}
      - {text: Question the cleaner, to: 6, once: yes}
      - {text: Search the rest of the museum, to: 7}
      - {text: Accuse Mr Pell, to: 20}
  3:
    text: You put your cheek to the glass and look along the velvet.
    hours: 1
    check:                              # the bands must cover every total
      ability: perception
      bands: {10 or more: 4, 9 or less: 5}
  4:
    text: Moon dust gets into everything. It lies evenly over the velvet, even in the dent where the ball sat. Nobody dusted anything here at six, or this month.
    tick: {D: 1}                        # clue D, with the modifier +1
    note: The ball has been gone for weeks.
    next: 2
  5:
    text: You see a dent in some grey velvet, and the reflection of a puzzled police officer.
    next: 2
  6:
    letters: [K]                        # K (+10) lasts from Dead Air, and turns this into 16
    text: Mrs Orlova has done nothing and says so for an hour. On her way out she adds that Mr Pell signs out a space suit every Sunday, and comes back cheerful.
    hours: 1
    tick: {S: 2}
    next: 2
  16:
    text: '"You are my Katya''s policeman!" Mrs Orlova comes straight to the point. Mr Pell goes outside every Sunday, with a long thin bag.'
    tick: {S: 2}
    russian: 1
    next: 2
  7:
    text: You look in the lunar rover, the gift shop and Neil Armstrong's helmet. It passes the time.
    hours: 1
    next: 2
  20:
    letters: [D, S]                     # D gives 21, S gives 22, and both give 23
    text: Mr Pell asks for your evidence, and then for your number. The cleaner gets the blame.
    ending: {title: Out of bounds}
  21:
    text: You mention the dust. Mr Pell admits to being a poor housekeeper, and you have nothing to say next.
    ending: {title: In the rough}
  22:
    text: You ask what he does on Sundays. Mr Pell gives a wild cry and comes over the counter at you.
    fight: {foe: Mr Pell, score: 14, health: 2, won: 30, flee: 40}
  23:
    text: The ball has been gone for weeks, you say, and he goes out on Sundays. How far did it go? "Two miles," whispers Mr Pell. "The shot of my life. I have been looking for it ever since."
    status: 2
    next: 30
  30:
    text: It takes six officers a day to find the ball. Spring has it put back exactly as it is, with the new dent facing the wall.
    status: 1
    ending: {title: Holed out, solved: yes}
  40:
    text: The noon shuttle leaves, and by one o'clock everybody knows that it was the cleaner. Mr Pell takes Sunday off as usual.
    ending: {title: Lost ball}
