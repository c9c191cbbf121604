# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Remind me to rest whenever my heart rate is above 75 beats per minute (75 itself is fine). Send
  one reminder for each such reading, within 5 seconds of it. Word it exactly like this, with that
  reading's whole number in place of the 82: "Heart rate is 82! Remember to rest yourself!"
difficulty: easy
tags: [filter, transform]
inputs:
  all_health:
    description: One reading for each heartbeat, from a chest strap.
    source: ecg_record/beats.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the reading was taken}
      HeartRate: {type: number, column: bpm, description: "beats per minute, a whole number"}
sample: {consecutive: 340}
outputs:
  remind_rest:
    description: One item for each reading above 75, in order.
    deadline: 5
    fields:
      reminder: {type: text, description: the reminder's sentence}
