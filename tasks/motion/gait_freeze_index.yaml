# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I have Parkinson's, and my neurologist would like the freeze index of my walking: trembling
  compared with stepping. Work on the ankle's vertical acceleration, over the latest 256 samples,
  first when you have 256 and then after every 32 more.

  Take the discrete Fourier transform of those samples as they are, with no taper or padding. The
  power at a frequency is the squared magnitude of its coefficient after dividing the coefficient by
  256; use positive frequencies only, and do not double them. Stepping power is the sum from 0.5 Hz
  up to but not including 3 Hz, and trembling power the sum from 3 Hz to 8 Hz, both included. The
  index is trembling power divided by stepping power.

  If the two powers add up to less than 1,000 (milli-g squared), I am standing, and the index is
  null. Otherwise I am walking, unless the index is above 0.75 both now and in the report just
  before: then say unsteady. A null index is not above anything. The reports also drive a beep that
  helps me get going again, so each must be out within a quarter of a second of its window's last
  sample.
difficulty: hard
tags: [signal-processing, count-window]
inputs:
  ankle:
    description: An accelerometer on my ankle, 64 samples a second, none lost.
    source: gait_walk/ankle.csv.gz
    time: {every: 0.015625}
    fields:
      n: {type: number, description: running number of the sample}
      vertical:
        type: number
        description: "vertical acceleration, gravity included, whole milli-g"
sample: {consecutive: 2010}
outputs:
  gait:
    description: One item for each window, in order.
    deadline: 0.25
    fields:
      n: {type: number, key: true, description: running number of the window's last sample}
      index: {type: number, tolerance: 0.0001, description: "the freeze index, or null"}
      state: {type: label, description: "standing, walking or unsteady"}
