rows:
  Fair or less: 0
  Good: 1
  Great: 2
  Superb or more: 3
