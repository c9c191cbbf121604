# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Warn me when my heart is racing, but not over a single quick beat. Raise the alarm on the third
  beat in a row at 108 beats per minute or more. Then stay quiet until the fourth beat in a row
  below 104, and give the all-clear on that beat, with the highest rate of the episode, counting
  from the first of the three beats that raised the alarm. After an all-clear the alarm can go off
  again. It is off at the start, and if it is still on at the end there is no all-clear. Both the
  alarm and the all-clear must reach me within a second of their beat.
difficulty: medium
tags: [debounce, several-outputs]
inputs:
  beats:
    description: One item for each heartbeat that my chest strap detects.
    source: ecg_record/beats.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the beat came}
      bpm: {type: number, description: "heart rate at this beat, whole beats per minute"}
sample: {consecutive: 300}
outputs:
  alarms:
    description: One item each time the alarm goes off, in order.
    deadline: 1
    fields:
      at: {type: time, key: true, description: time of the beat that raised it}
      bpm: {type: number, description: "that beat's rate, beats per minute"}
  all_clears:
    description: One item each time the alarm ends, in order.
    deadline: 1
    fields:
      at: {type: time, key: true, description: time of the beat that ended it}
      peak_bpm: {type: number, description: "the episode's highest rate, beats per minute"}
