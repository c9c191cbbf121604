# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me my tempo while I exercise, and how regular it is. Cut each exercise's samples into blocks
  of 200, starting from the first sample of it that you receive, and drop what is left over when the
  exercise changes or the data ends.

  In each block use the rotation axis with the greatest variance (on a tie, gx before gy before gz),
  with the block's mean taken off. Its autocorrelation at a lag is the plain sum of the products of
  all pairs of the block's samples that lie that many samples apart: no wrapping round, and no
  dividing by the number of pairs. One repetition lasts the lag from 30 to 100 samples, ends
  included, at which the autocorrelation is greatest (no interpolation; on a tie, the shorter lag).
  The regularity is the autocorrelation at that lag divided by that at lag 0. I adjust my pace as I
  go, so tell me within a second of each block's last sample.
difficulty: hard
tags: [signal-processing, count-window]
inputs:
  wrist:
    description: >
      My watch during shoulder exercises: 50 samples a second, and none while I rest.
    source: wrist_exercises/session.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the sample was taken}
      exercise:
        type: label
        description: "the exercise I am doing; each is done once, as one unbroken set"
      gx: {type: number, description: "rotation about the watch's x axis, whole degrees a second"}
      gy: {type: number, description: "rotation about the watch's y axis, whole degrees a second"}
      gz: {type: number, description: "rotation about the watch's z axis, whole degrees a second"}
sample: {consecutive: 2000}
outputs:
  tempo:
    description: One item for each block, in order.
    deadline: 1
    fields:
      at: {type: time, key: true, description: time of the block's last sample}
      axis: {type: label, description: "gx, gy or gz"}
      per_minute:
        type: number
        tolerance: 0.01
        description: "repetitions a minute at that tempo, not rounded"
      regularity: {type: number, tolerance: 0.0001, description: "the regularity, at most 1"}
