# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  When my recording ends, tell me how many beats and how much time I had in each of my training
  zones. A beat belongs to the zone whose range holds its rate, both ends included, and its whole
  interval counts as time in that zone. A beat that fits no zone counts nowhere. List every zone,
  even those I never reached.
difficulty: easy
tags: [table-lookup, running-aggregate, retrospective]
inputs:
  zones:
    description: My training zones, delivered before the first beat. They do not overlap.
    items:
      - {zone: resting, from_bpm: 50, to_bpm: 84}
      - {zone: prestart, from_bpm: 85, to_bpm: 100}
      - {zone: easy, from_bpm: 101, to_bpm: 110}
      - {zone: aerobic, from_bpm: 111, to_bpm: 126}
      - {zone: threshold, from_bpm: 127, to_bpm: 155}
      - {zone: maximum, from_bpm: 156, to_bpm: 200}
    sample: false
    fields:
      zone: {type: label, description: the zone's name}
      from_bpm: {type: number, description: "its lowest rate, beats per minute"}
      to_bpm: {type: number, description: "its highest rate, beats per minute"}
  beats:
    description: One item for each heartbeat that my chest strap detects.
    source: ecg_record/beats.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the beat came}
      rr_ms:
        type: number
        description: "the beat's interval: whole milliseconds since the beat before it"
      bpm: {type: number, description: "heart rate at this beat, whole beats per minute"}
sample: {consecutive: 250}
outputs:
  zone_totals:
    description: One item for each zone, in the order of the table.
    fields:
      zone: {type: label, key: true, description: the zone's name}
      beats: {type: number, description: how many beats fell in it}
      seconds: {type: number, tolerance: 0.0005, description: "the sum of their intervals, seconds"}
