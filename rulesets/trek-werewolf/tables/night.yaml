# The order of the night. Dawn follows the last step.
table: Step
entries:
  cloaking: {place: 1}
  protection: {place: 2}
  revenge: {place: 3}
  probing: {place: 4}
  hunting: {place: 5}
  assimilation: {place: 6}
  killing: {place: 7, ending: settle_attacks()}
  peeking: {place: 8}
  visiting: {place: 9}
