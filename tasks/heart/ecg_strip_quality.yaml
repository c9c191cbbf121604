# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Grade my ECG in two-second strips, so that I know when to adjust the electrodes. A strip is 8
  packets, counted from the first you receive; drop an incomplete one at the end.

  Its noise is how far a sample lies from the mean of its two neighbours, up or down, averaged over
  the 718 samples that have both neighbours in the strip. Its drift is the highest less the lowest
  of its 8 packets' medians (of 90 values, so the mean of the middle two). Call the strip noisy if
  the noise is above 12 microvolts; failing that, drifting if the drift is above 400 microvolts;
  otherwise clean. I need each grade within a second of the strip's last packet.
difficulty: medium
tags: [signal-processing, count-window]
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
sample: {consecutive: 405}
outputs:
  strips:
    description: One item for each strip, in order.
    deadline: 1
    fields:
      first: {type: number, key: true, description: number of the strip's first sample}
      noise_uv: {type: number, tolerance: 0.001, description: "its noise, microvolts"}
      drift_uv: {type: number, tolerance: 0.001, description: "its drift, microvolts"}
      grade: {type: label, description: "noisy, drifting or clean"}
