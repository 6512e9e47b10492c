# A game of N seats uses the first N rows. All 31, or 32 with the Secret Role, are the printed cast.
# House value: the order of the rows, which makes the casts for 9 to 30.
table: cast
rows:
  1: tamolak
  2: commander
  3: queen
  4: troi
  5: mccoy
  6: picard
  7: data
  8-9: starfleet
  10: riker
  11: red_shirt
  12: kirk
  13: spock
  14: khan
  15: kes
  16: hologram
  17: romulan
  18-19: starfleet
  20: cardassian
  21-22: starfleet
  23: romulan
  24-26: starfleet
  27: romulan
  28-30: starfleet
  31: romulan
  32: secret
