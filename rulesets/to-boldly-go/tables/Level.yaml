steps: [Terrible, Poor, Mediocre, Fair, Good, Great, Superb]
zero: Fair
open_ended: true
