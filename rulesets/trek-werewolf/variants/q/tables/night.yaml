# After the cloak, which even Q cannot stop, and before everything else.
table: Step
add:
  freezing: {place: 1.5}
