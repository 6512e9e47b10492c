entries:
  helm: {title: Helm}
  sensors: {title: Sensors}
  ops: {title: Ops}
  tactical: {title: Tactical}
  transporters: {title: Transporters}
  sickbay: {title: Sickbay}
