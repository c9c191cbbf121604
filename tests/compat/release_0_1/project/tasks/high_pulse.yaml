nlsense: 1
description: Report each reading above 100.
difficulty: easy
tags: [filter]
inputs:
  vitals:
    source: vitals.csv
    time: {field: at}
    fields: {at: time, bpm: number}
outputs:
  alerts:
    source: high_pulse.expected.jsonl
    fields:
      at: {type: time, key: true}
      bpm: number
