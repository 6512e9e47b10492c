table: Paragraph
entries:
  150:
    text: |
      The station's computer lives behind the radio room, in a cupboard with an icon on the door. The message is easily found. "01:10. Belov to Maintenance. Fan rattling again. Have switched it off so as to get some sleep. Kindly attend tomorrow, when convenient."

      When convenient? You have heard the man's voice. You start looking underneath.
    hours: 1
    check: {ability: computing, bands: {13 or more: 151, 9-12: 152, 8 or less: 153}}
  151:
    text: |
      Every message has two times on it, and the screen shows only the second. This one was typed on the keyboard in Belov's cabin at nine minutes past eleven, and told to wait two hours before it went. Five minutes earlier, the heart monitor in his sleeping bag had reported a loose lead, and it never found him again.

      Someone hung in that cabin beside a dead man, arranging for him to be alive at one.
    status: 1
    tick: {T: 10, G: 1}
    note: Belov's heart stopped at 23:04. The message was typed at 23:09. All his others were spoken.
    next: 156
  152:
    text: |
      You cannot get at the message's history, but you can list it with its fellows. Belov has sent six hundred and twelve messages since March, mostly complaints. Six hundred and eleven are voice recordings. This is the only one he typed.
    tick: {G: 1}
    note: The 01:10 message is the only one that Belov has typed since March.
    choices:
      - {text: Keep digging for another hour, to: 154}
      - {text: Ask to borrow Spring's Box, to: 155}
      - {text: Look at the other logs instead, to: 156}
  153:
    text: |
      You answer "da" to a question that you should have read more carefully. All over Zarnitsa the lights dip, and a recorded woman begins to announce the New Year. It is some time before anyone can make her stop, and afterwards your password no longer works.
    russian: -1
    choices:
      - {text: Ask to borrow Spring's Box, to: 155}
      - {text: Slip away, to: 25}
  154:
    text: |
      There is no clever way, so you take the stupid one, and read the night's raw records line by line: every valve, every thermostat, every flush. Your eyes are running by the time you come to it.
    hours: 1
    next: 151
  155:
    text: |
      Box is the Commander's pocket computer, and speaks with the Commander's voice, only more patiently. "I have examined the system," it says, before you have finished asking. "Nathan wishes me to say that he is not angry. Shall I put it on your screen?"
    status: -1
    next: 151
  156:
    text: |
      The radio log is simpler. The Director was on a video call to Moscow from 22:30 to 00:15, and never left the screen. The ferry's camera has the quartermaster in view from midnight until six. Nobody logged the doctor anywhere.

      One item is still in Belov's tray, addressed to a chess club in Kaluga, recorded at 22:41.
    note: The logs confirm Voronina from 22:30 to 00:15, and Maslov from midnight to 06:00.
    choices:
      - {text: Listen to it, to: 157}
      - {text: Go back to the junction, to: 25}
  157:
    text: |
      "Knight to f5, Semyon, and I am afraid that is the end of you." A sip. "Tomorrow I have a policeman coming. Somebody has put too much jam in my tea, to sweeten me, perhaps. It is not the Director's style." A long yawn. "How quiet it is. One thing I will say for this place, they give you a good fan."

      You send it on to Kaluga. It seems a pity that Semyon should not know.
    note: At 22:41 Belov was drowsy, his tea tasted odd, and his fan was quiet.
    next: 25
