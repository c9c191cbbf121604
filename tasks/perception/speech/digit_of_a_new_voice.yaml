# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Callers read digits to my phone line in English, one at a time. Tell me which digit each clip
  holds, within 5 seconds. The only labelled examples are in my own voice. A recording is one
  caller, whom you have never heard, saying 100 digits in a random order, each digit ten times. We
  are all men, but each has his own accent and microphone, and some are many times louder than
  others. A clip is one word of 0.1 to 1.4 seconds, with most of the silence around it cut off.

  The score is the F1 score of each digit, averaged over the ten. Only your first answer for a clip
  can be right, and a late one is wrong.
difficulty: easy
tags: [audio, classification]
recordings: {by: recording, practice: [lucas, theo]}
inputs:
  examples:
    description: My own voice, five times for each digit.
    source: {use: fsdd}
    where: {speaker: george, take: [0, 1, 2, 3, 4]}
    sample: false
    fields:
      clip: {type: audio, description: "mono, 16 bits, 8 kHz"}
      digit: {type: label, description: '"0" to "9"'}
  clips:
    description: The caller's words.
    source: {use: fsdd}
    where: {speaker: [jackson, lucas, nicolas, theo, yweweler]}
    time: {every: 2}
    fields:
      id: {type: number, description: "identifies the clip, and says nothing about it"}
      clip: {type: audio, description: "mono, 16 bits, 8 kHz"}
      digit: {type: label, hidden: true, description: the digit that is said in this clip}
run_on: 2
outputs:
  digits:
    description: One item for each clip, due when the clip arrives.
    deadline: 5
    fields:
      id: {type: number, key: true, description: the clip's id}
      digit: {type: label, description: '"0" to "9"'}
metric: f1
threshold: 0.65
baselines: {lazy: 0.11, solution: 0.69}
