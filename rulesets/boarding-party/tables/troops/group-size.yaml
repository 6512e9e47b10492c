# House values: the source says that size matters to cover, and gives no figures.
table: exposure
rows:
  1-10: -5
  11-20: 0
  21-30: 5
---
table: cover_found
rows:
  1-10: 50
  11-20: 35
  21-30: 25
