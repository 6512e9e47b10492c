format: 1
title: Dice battles
summary: Battles are decided by dice, weighted by the gap in tech, so the campaign needs no video game.
changes: [video-game.yaml, combat.yaml]
