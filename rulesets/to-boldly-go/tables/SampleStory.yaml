entries:
  The Captain: {gist: "The ship is yours, and so is every nuisance aboard."}
  The First Officer: {gist: "Second in command, with an old flame at the next console."}
  The Doctor: {gist: "Trained to heal, and forever asked to do some other job."}
  The Android: {gist: "Strong and tireless, and would trade it all to feel something."}
  The Augment: {gist: "Improved in childhood against the law, and hiding it ever since."}
  The Washout: {gist: "Cashiered, then a rebel, then a convict, and now given a last chance."}
  The Former Drone: {gist: "Freed from the Borg, full of their knowledge, and still wanted by them."}
