# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Three men sit at a table, and each introduces himself by saying a single word. After that they
  speak in a random order, one word at a time, about 27 words in all. Tell me who said each word,
  within a second. Every word is an English digit of 0.1 to 1.4 seconds, usually not the one that
  its speaker began with. The scored meetings have other people than the practice ones, and names
  are dealt anew in each. The voices are real, and each man was recorded with his own microphone.
  The room is simulated: each word's level varies by up to 6 dB either way, whoever says it, over
  steady pink noise about 20 dB below the speech.

  The score is the F1 score of each name, averaged over the three. Only your first answer for a word
  can be right, and a late one is wrong.
difficulty: medium
tags: [audio, classification]
recordings: {by: recording, practice: [a-1, a-2, a-3, a-4, a-5, a-6, a-7, a-8, a-9, a-10]}
inputs:
  introductions:
    description: One word from each person, before the meeting.
    source: {use: fsdd, scene: meeting, enrolment: true}
    time: {field: at}
    fields:
      at: {type: time, description: when the word ended}
      name: {type: label, description: "al, bo or cy"}
      pcm:
        type: text
        description: >
          the word, as 16-bit
          little-endian samples at 8 kHz, in Base64. `numpy.frombuffer(base64.b64decode(pcm), "<i2")`
          reads them
  words:
    description: The meeting's words, 2 seconds apart.
    source: {use: fsdd, scene: meeting}
    time: {field: at}
    fields:
      at: {type: time, description: when the word ended}
      pcm:
        type: text
        description: >
          the word, as 16-bit
          little-endian samples at 8 kHz, in Base64. `numpy.frombuffer(base64.b64decode(pcm), "<i2")`
          reads them
      name: {type: label, hidden: true, description: the person who says this word}
outputs:
  speakers:
    description: One item for each word of the meeting.
    due: at
    deadline: 1
    fields:
      at: {type: time, key: true, description: the word's time}
      name: {type: label, description: "al, bo or cy"}
metric: f1
threshold: 0.53
baselines: {lazy: 0.36, solution: 0.57}
