# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My ankle is healing and I should spare it jolts. Pick out every sample in which any one axis reads
  2,000 milli-g or more in either direction, as measured, without taking off gravity. Tell me the
  axis with the biggest reading, ignoring sign (on a tie, forward before vertical before sideways),
  and that reading with its sign. Do it within half a second, so that I can tell which step it was.
difficulty: easy
tags: [filter]
inputs:
  ankle:
    description: An accelerometer on my ankle, 64 samples a second, none lost.
    source: gait_walk/ankle.csv.gz
    time: {every: 0.015625}
    fields:
      n: {type: number, description: running number of the sample}
      forward: {type: number, description: "forward acceleration, whole milli-g"}
      vertical:
        type: number
        description: "vertical acceleration, gravity included, whole milli-g"
      sideways: {type: number, description: "sideways acceleration, whole milli-g"}
sample: {consecutive: 2000}
outputs:
  jolts:
    description: One item for each such sample, in order.
    deadline: 0.5
    fields:
      n: {type: number, key: true, description: the sample's running number}
      axis: {type: label, description: "forward, vertical or sideways"}
      milli_g: {type: number, description: that axis's reading}
