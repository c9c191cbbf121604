# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My watch only records while I exercise. Split my workout into blocks wherever more than 5 seconds
  pass between one sample and the next; exactly 5 seconds is not yet a break. For each block, the
  first and the last included, tell me when it began, how long it ran from its first sample to its
  last, and how long I had rested since the last sample of the block before (null for the first
  block). I read this while I rest, so once the 5 seconds are up you have 3 more to tell me about
  the block. The last block is due when the data ends.
difficulty: easy
tags: [gap-window]
inputs:
  wrist:
    description: >
      My watch during shoulder exercises: 50 samples a second, and none while I rest.
    source: wrist_exercises/session.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the sample was taken}
      ms: {type: number, description: "the same, as whole milliseconds since the session began"}
sample: {consecutive: 3000}
tick: 1
outputs:
  blocks:
    description: One item for each block, in order.
    due: over_at
    deadline: 3
    fields:
      start: {type: time, key: true, description: time of its first sample}
      seconds: {type: number, tolerance: 0.001, description: "its length, seconds"}
      rest_seconds:
        type: number
        tolerance: 0.001
        description: "the rest before it, seconds, or null"
      over_at: {type: time, hidden: true, description: 5 seconds after its last sample}
