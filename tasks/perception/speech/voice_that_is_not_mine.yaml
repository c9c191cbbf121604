# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Only I should give orders to my speaker. I enrol by saying four words. After that, alert me within
  a second to each word that someone else says. About 20 words follow, and each has a one in four
  chance of coming from one of two other men, of whom you have no example. Every word is a random
  English digit of 0.1 to 1.4 seconds. The owner differs between recordings, and the scored ones
  have other people than the practice ones. The voices are real, and each man was recorded with his own microphone.
  The room is simulated: each word's level varies by up to 6 dB either way, whoever says it, over
  steady pink noise about 20 dB below the speech.

  The score is F1: twice the right alerts, divided by the number of strangers' words plus the number
  of alerts. A late alert is a false one.
difficulty: medium
tags: [audio, anomaly-detection]
recordings:
  by: recording
  practice: [a-1, a-2, a-3, a-4, a-5, a-6, a-7, a-8, a-9, a-10, a-11, a-12]
inputs:
  enrolment:
    description: Four words in my voice, before all others.
    source: {use: fsdd, scene: owner, enrolment: true}
    time: {field: at}
    fields:
      at: {type: time, description: when the word ended}
      pcm:
        type: text
        description: >
          the word, as 16-bit
          little-endian samples at 8 kHz, in Base64. `numpy.frombuffer(base64.b64decode(pcm), "<i2")`
          reads them
  words:
    description: What the speaker hears afterwards, a word every 2 seconds.
    source: {use: fsdd, scene: owner}
    time: {field: at}
    fields:
      at: {type: time, description: when the word ended}
      pcm:
        type: text
        description: >
          the word, as 16-bit
          little-endian samples at 8 kHz, in Base64. `numpy.frombuffer(base64.b64decode(pcm), "<i2")`
          reads them
      stranger: {type: bool, hidden: true, description: true if someone other than the owner says this word}
outputs:
  alerts:
    description: One item for each word that is not in my voice.
    due: at
    deadline: 1
    fields:
      at: {type: time, key: true, description: the word's time}
threshold: 0.44
baselines: {lazy: 0.30, solution: 0.47}
