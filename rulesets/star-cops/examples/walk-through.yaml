# Dead Air, solved from the first page to the last. This gives the mystery away.

- name: Dr Okafor finds the method, the time, the secret and the motive
  players: [you]
  dice: [3, 4, 3, 3, 2, 4, 4, 1, 5, 2, 5, 4, 3, 3, 1, 3, 2, 2, 4, 3]
  answers:
    - you: Dr Ada Okafor, once a police surgeon
    - you: Read up on your powers aboard a Russian station
    - you: Leave it to Kenzy
    - you: Say you are sorry and ask her leave to look round
    - you: Say that it was a routine visit
    - you: Search Belov's cabin
    - you: Go through his belongings
    - you: Examine the tea and the switch
    - you: Test both with your forensic kit
    - you: Leave the cabin
    - you: Visit Dr Sarkisian and the body
    - you: Ask about sleeping tablets
    - you: Ask what was wrong with his eyes
    - you: Tell her that you think she did it out of kindness
    - you: Leave the surgery
    - you: Look for Dudko in the air plant
    - you: Switch on your torch and go in
    - you: Ask him who the first one was
    - you: Say that you have not seen any still
    - you: Work out last night's trace for yourself
    - you: Leave the air plant
    - you: Call on Director Voronina
    - you: Ask to see the cargo's papers
    - you: Close the door before you mention it
    - you: Demand that she delay the ferry
    - you: Ask for the key to the cargo hold
    - you: Leave the office
    - you: Find Katya Orlova at the tug dock
    - you: Go back to the junction
    - you: Get into the cargo hold
    - you: Use the Director's key
    - you: Open one of the crates
    - you: Search the scrap net
    - you: Leave the hold
    - you: Call the crew together and give your verdict
    - you: Accuse Yuri Maslov
    - you: That Belov was reading his Chekhov
    - you: Go straight after him
    - you: Keep him talking
    - you: Leave Box 14 empty
  expect: The right weight
  state: {hours_left: 4, status: 9, russian_status: 5, health: 8}
  told: {you: [turns 164 into 204, "carry to your next adventure: K"]}
  not_told: {you: [The End]}

- name: Lindqvist goes outside, fights twice and reports everything
  players: [you]
  dice: [2, 2, 4, 4, 4, 4, 3, 3, 4, 4, 2, 3, 4, 3, 4, 3]
  answers:
    - you: Nils Lindqvist, once an orbital rigger
    - you: Dig into the station's records
    - you: Take the controls
    - you: Declare the station a crime scene
    - you: Play him the message
    - you: Find Katya Orlova at the tug dock
    - you: Play her Belov's message
    - you: Go out for the bag
    - you: Fly out in your own suit
    - you: Call on Director Voronina
    - you: Put the heavy cartridge in her hands
    - you: Leave the office
    - you: Get into the cargo hold
    - you: Take off the hinges with your tool kit
    - you: Throw things at its camera
    - you: Search the scrap net
    - you: Leave the hold
    - you: Call the crew together and give your verdict
    - you: Accuse Yuri Maslov
    - you: Produce the empty extinguisher
    - you: Cut across outside in your suit
    - you: Put down everything
  expect: By the book
  told: {you: [turns 142 into 143, turns 164 into 194, "Reflexes 7, health 13, unarmed", "Physical 10, health 13, sword"]}
