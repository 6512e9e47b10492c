# House values: the source's damage tables are lost.
table: Harm
entries:
  scorched: {title: scorched bulkheads}
  lights_out: {title: the lights fail, electrical: yes, leaves: dark}
  overload: {title: the controls overload, electrical: yes, disables: yes}
  leak: {title: a radiation leak, disables: yes, leaves: radiation}
  breach: {title: a hull breach, leaves: vacuum}
---
table: damage_table
columns: [no, yes]  # an ordinary section, and a sensitive one
rows:
  1-3: [scorched, scorched]
  4-7: [scorched, overload]
  8: [lights_out, lights_out]
  9: [lights_out, leak]
  10: [breach, breach]
