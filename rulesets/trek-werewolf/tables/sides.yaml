table: Side
entries:
  starfleet: {title: Starfleet, announcement: Starfleet wins.}
  romulans: {title: Romulans, announcement: The Romulans win.}
  borg: {title: Borg, announcement: The Borg win.}
  nobody: {title: Nobody, announcement: Nobody wins.}
