# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Time my strides from my ankle. A stride begins at a sample whose forward acceleration is 2,000
  milli-g or more when the sample before it was below that, so never at the very first sample. The
  foot's landing often crosses that level a second time, so ignore any crossing that comes fewer
  than 62 samples (my quickest stride) after the latest stride began; an ignored crossing does not
  extend that wait.

  Report each stride with the time since the one before began. Make that null for the first stride,
  and when it is more than 72 samples, because then I had slowed down to stop or turn. Report it
  within half a second of its beginning, before I take the next.
difficulty: medium
tags: [debounce, signal-processing]
inputs:
  ankle:
    description: An accelerometer on my ankle, 64 samples a second, none lost.
    source: gait_walk/ankle.csv.gz
    time: {every: 0.015625}
    fields:
      n: {type: number, description: running number of the sample}
      forward: {type: number, description: "forward acceleration, whole milli-g"}
sample: {consecutive: 2500}
outputs:
  strides:
    description: One item for each stride, in order.
    deadline: 0.5
    fields:
      n: {type: number, key: true, description: running number of the sample at which it begins}
      seconds:
        type: number
        tolerance: 0.001
        description: "seconds since the stride before began, or null"
