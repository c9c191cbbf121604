# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Give me one activity figure a second, the way research trackers do (ENMO). For each sample take
  the length of the acceleration over all three axes, less 1,000 milli-g for gravity, and count a
  negative result as zero. Average that over each 64 samples, starting with the first you receive.
  Drop an incomplete second at the end. Each figure should be on my screen within half a second of
  its last sample.
difficulty: easy
tags: [count-window, signal-processing]
inputs:
  trunk:
    description: An accelerometer on my lower back, 64 samples a second, none lost.
    source: gait_walk/trunk.csv.gz
    time: {every: 0.015625}
    fields:
      n: {type: number, description: running number of the sample}
      forward: {type: number, description: "forward acceleration, whole milli-g"}
      vertical:
        type: number
        description: "vertical acceleration, gravity included, whole milli-g"
      sideways: {type: number, description: "sideways acceleration, whole milli-g"}
sample: {consecutive: 1000}
outputs:
  activity:
    description: One item for each 64 samples, in order.
    deadline: 0.5
    fields:
      n: {type: number, key: true, description: running number of the first of them}
      enmo: {type: number, tolerance: 0.01, description: "the average, milli-g"}
