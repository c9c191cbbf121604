# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Track my heart-rate variability over my latest 30 beats: first when you have received 30, then
  after every 10 more.

  Odd beats would swamp the figure, so use only pairs of directly neighbouring beats, both among
  those 30, in which both beats are normal: an interval from 500 to 700 ms, ends included, and a
  spike narrower than 28 ms. From the difference between the two intervals of each such pair, give
  me RMSSD (the root of the mean squared difference) and pNN50 (the percentage of pairs that differ
  by more than 50 ms, either way). With fewer than 10 such pairs, still report, but leave both
  figures null. I watch this during breathing exercises, so each report is due within 2 seconds of
  its last beat.
difficulty: medium
tags: [count-window, signal-processing]
inputs:
  beats:
    description: One item for each heartbeat that my chest strap detects.
    source: ecg_record/beats.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the beat came}
      rr_ms:
        type: number
        description: "the beat's interval: whole milliseconds since the beat before it"
      width_ms: {type: number, description: "width of the beat's spike, whole milliseconds"}
sample: {consecutive: 305}
outputs:
  variability:
    description: One item for each window of 30 beats, in order.
    deadline: 2
    fields:
      at: {type: time, key: true, description: time of the window's last beat}
      pairs: {type: number, description: how many pairs were usable}
      rmssd_ms: {type: number, tolerance: 0.01, description: "RMSSD in milliseconds, or null"}
      pnn50: {type: number, tolerance: 0.01, description: "pNN50 from 0 to 100, or null"}
