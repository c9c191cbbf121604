# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My pulse display jumps about too much. Update it only once every 12 beats (beats 1 to 12 of those
  you receive, then 13 to 24, and so on). Show the rate that their mean interval works out to, which
  is not the mean of the single rates, and the shortest and longest of the 12 intervals. Beats left
  over at the end give no update. The display should change no more than 2 seconds after the twelfth
  beat.
difficulty: easy
tags: [count-window]
inputs:
  beats:
    description: One item for each heartbeat that my chest strap detects.
    source: ecg_record/beats.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the beat came}
      rr_ms:
        type: number
        description: "the beat's interval: whole milliseconds since the beat before it"
sample: {consecutive: 200}
outputs:
  display:
    description: One update for each 12 beats, in order.
    deadline: 2
    fields:
      at: {type: time, key: true, description: time of the last of the 12 beats}
      bpm:
        type: number
        tolerance: 0.01
        description: "60,000 divided by the mean interval in milliseconds, not rounded"
      shortest_ms: {type: number, description: "shortest interval, milliseconds"}
      longest_ms: {type: number, description: "longest interval, milliseconds"}
