# The Borg have a chat too, by day and by night. It is in views.rules, since its members change.
table: Masonry
entries:
  romulans: {title: Romulans, open_by_day: no}
  enterprise: {title: Kirk and Spock, open_by_day: yes}
