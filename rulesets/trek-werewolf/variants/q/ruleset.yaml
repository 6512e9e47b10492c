format: 1
title: Q
summary: The Secret Role is Q, who sides with Starfleet and undoes one player's orders each night.
changes: [The Secret Role is powerless Starfleet]
