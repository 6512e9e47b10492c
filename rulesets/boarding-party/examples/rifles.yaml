- name: A rifle adds one point when it is fired, and none in a melee
  given: |
    let marines = muster(Side.boarders, Unit.exeter_401st.sheet)
    let watch = muster(Side.defenders, Unit.first_watch.sheet)
    marines.section = Section.mess
    watch.section = Section.mess
  run: |
    let shooting = to_hit(marines, watch)
    marines.power = 0
    give [shooting, to_hit(marines, watch)]
  expect: [67, 68]  # Modern 61 and HTH 63, each with 5 for Marines
