# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep a diary of my trips. Use only the fixes on which I am moving, at a known speed of 3 km/h or
  more, and whose accuracy is 50 metres or better. A trip ends when more than 5 minutes pass from
  one of these to the next, or when the data ends. Its length is the sum of the distances from each
  of its fixes to the next. Leave out trips shorter than 400 metres. Call a trip a drive if at least
  half of its fixes are faster than 20 km/h, and otherwise a walk. Distances are great-circle, on a
  sphere of radius 6,371 km.

  Write a trip down once its 5 minutes have run out: no more than a minute before, and at most two
  minutes after, even if my phone sends no fix by then. Write down the last one when the data ends.
difficulty: medium
tags: [gap-window]
inputs:
  fixes:
    description: >
      My phone's position: every half minute or minute on the move, less often at rest, and with
      some gaps.
    source: phone_location/fixes.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: time of the fix}
      lat: {type: number, description: "latitude, degrees north"}
      lon: {type: number, description: "longitude, degrees east"}
      accuracy_m:
        type: number
        description: "how far off the fix may be, whole metres; smaller is better"
      speed_kmh: {type: number, description: "speed, whole kilometres an hour; null when unknown"}
sample: {consecutive: 1500}
tick: 60
outputs:
  trips:
    description: One item for each trip, in order.
    deadline: 120
    early: 60
    fields:
      start: {type: time, key: true, description: time of its first fix}
      end: {type: time, description: time of its last fix}
      length_m: {type: number, tolerance: 0.5, description: "its length, metres"}
      mode: {type: label, description: drive or walk}
