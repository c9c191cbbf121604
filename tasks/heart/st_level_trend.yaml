# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Follow the ST level of my ECG, beat by beat. The strap tells you at which sample each beat's spike
  is. The ST level is the mean of the samples from 22 to 37 after that one, less the mean of those
  from 32 to 17 before it (ends included, so 16 samples each). These may lie in different packets,
  and some may arrive after the beat does.

  Measure only a beat whose spike is narrower than 28 ms and that comes directly after another beat
  that narrow, whether or not that one was measured; so never the first beat you receive. Skip it,
  too, if you never get all 32 samples, or if the 16 before the spike are unsteady, their highest
  more than 100 microvolts above their lowest. With each measurement give the trend: the median of
  the latest 9 measurements, this one included, or of all so far while there are fewer (for an even
  number, the mean of the middle two). Report a beat within a second of having both it and all its
  samples.
difficulty: hard
tags: [signal-processing, stream-join]
inputs:
  ecg:
    description: My ECG at 360 samples a second, in packets of 90 samples. No packet is lost.
    source: ecg_record/packets.jsonl.gz
    time: {field: at}
    fields:
      at: {type: time, description: time of the packet's first sample}
      first:
        type: number
        description: "number of the packet's first sample; the others count on from it"
      uv: {type: json, description: "list of the 90 samples, whole microvolts"}
  beats:
    description: One item for each heartbeat that my chest strap detects.
    source: ecg_record/beats.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the beat came}
      sample: {type: number, description: number of the ECG sample at the beat's spike}
      width_ms: {type: number, description: "width of the beat's spike, whole milliseconds"}
sample: {consecutive: 500}
outputs:
  st_levels:
    description: One item for each measured beat, in order.
    deadline: 1
    fields:
      sample: {type: number, key: true, description: the sample number of the beat's spike}
      st_uv: {type: number, tolerance: 0.01, description: "its ST level, microvolts"}
      trend_uv: {type: number, tolerance: 0.01, description: "the trend, microvolts"}
