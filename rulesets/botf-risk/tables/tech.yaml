table: Tech
steps: [Beginning, Early, Developed, Expanded, Advanced]
zero: Beginning
