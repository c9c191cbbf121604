# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Log when I arrive at and leave my saved places, without being fooled by a stray fix or by driving
  past. Ignore fixes whose accuracy is worse than 100 metres, as if they had never come. Follow each
  place on its own, so I can be at two at once; at the start I am at none.

  I have arrived once an unbroken run of fixes inside the place's circle spans at least 5 minutes
  from its first fix to its latest, and the arrival is dated at the run's first fix. I have left
  once two fixes in a row are each further from the centre than the radius plus that fix's own
  accuracy, and the departure is dated at the first of the two. Only fixes after those two can begin
  a new arrival there. Gaps between fixes break nothing. A visit that is still going at the end has
  no departure. Distances are great-circle, on a sphere of radius 6,371 km.

  My lights and heating follow this log, so write each entry within 20 seconds of the fix that makes
  it certain.
difficulty: hard
tags: [geofence, debounce, several-outputs]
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
sample: {consecutive: 800}
outputs:
  arrivals:
    description: One item for each arrival, in any order.
    ordered: false
    deadline: 20
    fields:
      at: {type: time, key: true, description: when I arrived}
      place: {type: label, key: true, description: the place's name}
  departures:
    description: One item for each departure, in any order.
    ordered: false
    deadline: 20
    fields:
      at: {type: time, key: true, description: when I left}
      place: {type: label, key: true, description: the place's name}
      minutes:
        type: number
        tolerance: 0.01
        description: "from the arrival to the departure, minutes, not rounded"
