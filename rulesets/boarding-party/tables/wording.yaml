table: fate
rows:
  shot: shot down
  beaten: beaten hand to hand
  knocked_out: stunned
