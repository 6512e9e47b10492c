# House values.
entries:
  weapons: {title: weapons}
  sensors: {title: sensors}
  engines: {title: engines}
  warp_core: {title: warp core, vital: yes}
  hull: {title: hull, vital: yes}
