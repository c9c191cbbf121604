# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Find my heartbeats in the raw ECG, treating the packets as one unbroken signal. The baseline
  wanders, so judge each sample by its height: its value less the mean of two samples, the one 18
  before it and the one 18 after it. A sample is a beat when its height is at least 1,000 microvolts
  and is the greatest of all heights from 72 samples before it to 72 after it; if that greatest
  height occurs more than once there, the sample is a beat only if it is the earliest of them. The
  first 90 and the last 90 samples you receive lack the surroundings for this and are never beats.

  With each beat give the heart rate that the time since the previous beat works out to. Leave it
  null for the first beat, and when more than 1.2 seconds have passed, as beats were surely lost.

  My monitor shows the beats live, so send each within a second of receiving the 90 samples that
  follow it.
difficulty: hard
tags: [signal-processing]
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
sample: {consecutive: 300}
outputs:
  heartbeats:
    description: One item for each beat, in order.
    deadline: 1
    fields:
      sample:
        type: number
        key: true
        description: "number of the beat's sample, as the packets count them"
      height_uv: {type: number, tolerance: 0.01, description: "its height, microvolts"}
      bpm: {type: number, tolerance: 0.01, description: "beats per minute, not rounded, or null"}
