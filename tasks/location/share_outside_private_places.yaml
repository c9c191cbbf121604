# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Share my position with my family, but keep my saved places private: hold back every fix that is
  inside a saved place's circle or no more than 200 metres outside it. Also hold back fixes whose
  accuracy is worse than 50 metres (50 itself is fine). Pass on the rest unchanged, each within 15
  seconds, so that they see where I am now. Distances are great-circle, on a sphere of radius 6,371
  km.
difficulty: easy
tags: [geofence, filter]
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
sample: {consecutive: 1000}
outputs:
  shared:
    description: One item for each fix that may be shared, in order.
    due: at
    deadline: 15
    fields:
      at: {type: time, key: true, description: time of the fix}
      lat: {type: number, description: "latitude, degrees north"}
      lon: {type: number, description: "longitude, degrees east"}
