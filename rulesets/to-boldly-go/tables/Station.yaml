entries:
  command:
    title: Command
    trait: Tactics
    take_order: ask_plan(ship)
  sensors:
    title: Sensors
    trait: "Operations: Sensors"
    system: sensors
    take_order: ask_scan(ship)
  engineering:
    title: Engineering
    trait: Engineering
    system: warp_core
    take_order: ask_boost(ship)
  ops:
    title: Ops
    trait: "Operations: Ops"
    take_order: ask_reroute(ship)
  conn:
    title: Conn
    trait: "Operations: Helm"
    system: engines
    take_order: ask_manoeuvre(ship)
  tactical:
    title: Tactical
    trait: "Operations: Tactical"
    system: weapons
    take_order: ask_volleys(ship)
