format: 1
title: Boarding Party
summary: Two captains fight for a starship, section by section, with secret plans and simultaneous fire.
credits: >-
  Boarding Party is by Bryan Jecko, Chris Cornellius and Bill Colley, a supplement for FASA's Star Trek games.
  This is unofficial fan content.
players: 2
