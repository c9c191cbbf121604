# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Find the spots where I spend time but which I have not saved. Use only fixes with an accuracy of
  50 metres or better. Cut them into groups: the first fix opens a group, the following ones join it
  as long as they are within 150 metres of the fix that opened it, and the first that is further
  away opens the next group. A group, the last one included, is a stop if at least 15 minutes lie
  between its first and last fix. Its centre is the mean of its fixes' latitudes and of their
  longitudes, each fix weighted by one over the square of its accuracy.

  Report each stop whose centre is outside the circles of all my saved places. Number the spots too,
  so that I can see where I keep going back: a reported stop whose centre is within 200 metres of
  that of an earlier reported stop takes the spot number of the earliest such stop. Otherwise it
  takes the next unused number, starting from 1. Distances are great-circle, on a sphere of radius
  6,371 km.
difficulty: hard
tags: [geofence, table-lookup, retrospective]
inputs:
  places:
    description: >
      My saved places, delivered before everything else. Each is a circle, and some overlap.
    source: phone_location/places.csv
    sample: false
    fields:
      name: {type: label, description: the place's name}
      lat: {type: number, description: "latitude of its centre, degrees north"}
      lon: {type: number, description: "longitude of its centre, degrees east"}
      radius_m: {type: number, description: "its radius, metres"}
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
sample: {consecutive: 2000}
outputs:
  stops:
    description: One item for each reported stop, in order.
    fields:
      start: {type: time, key: true, description: time of its first fix}
      minutes:
        type: number
        tolerance: 0.01
        description: "from its first fix to its last, minutes, not rounded"
      lat: {type: number, tolerance: 0.000001, description: latitude of its centre}
      lon: {type: number, tolerance: 0.000001, description: longitude of its centre}
      spot: {type: number, description: its spot's number}
