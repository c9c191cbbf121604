# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  How much of each footfall's shock reaches my back? The two sensors sample together, so equal
  running numbers are the same moment. A sample's force is the length of its acceleration over all
  three axes, gravity included.

  A footfall is an ankle sample whose forward acceleration is -1,000 milli-g or lower, and is lower
  than in each of the 16 samples before it and no higher than in each of the 16 after it. Skip it
  unless you receive all those ankle samples. The shock at the ankle is its greatest force from 2
  samples before the footfall to 2 after. The shock at my back is the greatest force there from the
  footfall's own sample to 8 after it, the earliest if there is a tie. All those ends are included.
  Tell me how long after the footfall that shock came at my back, and what percentage of the ankle's
  shock was gone by then (negative if it grew). I am trying to land more softly, so tell me as I
  walk: within half a second of the 16th ankle sample after the footfall.
difficulty: hard
tags: [stream-join, signal-processing]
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
sample: {consecutive: 4400}
outputs:
  footfalls:
    description: One item for each footfall, in order.
    deadline: 0.5
    fields:
      n: {type: number, key: true, description: the footfall's running number}
      delay_ms:
        type: number
        tolerance: 0.01
        description: "from the footfall to the shock at my back, milliseconds"
      absorbed:
        type: number
        tolerance: 0.01
        description: "the ankle's shock less the back's, as a percentage of the ankle's"
