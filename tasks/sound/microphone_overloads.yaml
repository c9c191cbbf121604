# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me which of my microphone checks are distorted. An overload is an unbroken run of three or
  more samples that are all 32767, or all -32768; a run counts once, however long it is. For each
  recording with at least one, give me how many overloads it has and the length of the longest. Each
  recording stands alone. I am turning the knob as I go, so tell me within two seconds of a
  recording's time.
difficulty: easy
tags: [filter, signal-processing]
inputs:
  checks:
    description: >
      Recordings of a tenth of a second, made while I set the gain.
    source: home_sounds/microphone.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when the recording starts (UTC)"}
      clip: {type: audio, description: "a WAV file: mono, 16-bit, 8,000 samples a second"}
sample: {random: 90}
outputs:
  distorted:
    description: >
      One item for each recording with an overload, oldest first.
    deadline: 2
    due: at
    fields:
      at: {type: time, key: true, description: "the recording's time"}
      overloads: {type: number, description: "how many it has"}
      longest: {type: number, description: "the length of the longest, in samples"}
