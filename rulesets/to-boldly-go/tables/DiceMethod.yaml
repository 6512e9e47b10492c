entries:
  4dF: {throw: 4dF}
  1dRPS: {throw: 1dRPS}
  4dRPS: {throw: 4dRPS}
