# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Remind me of each errand when I get to a place of its kind. Ignore fixes whose accuracy is worse
  than 50 metres, as if they had never come. Remind me once, at the first fix after I add the errand
  that is inside the circle of such a place while I am not just driving by: my speed is 6 km/h or
  less, or unknown. Do it within 20 seconds of that fix, before I walk on.

  If my latest fix when I add the errand is already inside a place of its kind, at whatever speed, I
  mean next time: wait until a fix has been outside all places of that kind. With no fix yet, there
  is no such wait. An errand lapses when more than 48 hours have passed since I added it. A
  cancelled errand gets no reminder; ignore cancels of errands that you do not know or have finished
  with. Distances are great-circle, on a sphere of radius 6,371 km.
difficulty: hard
tags: [geofence, stream-join, table-lookup]
inputs:
  places:
    description: >
      My saved places, delivered before everything else. Each is a circle, and some overlap.
    source: phone_location/places.csv
    sample: false
    fields:
      name: {type: label, description: the place's name}
      kind:
        type: label
        description: "what kind of place it is; places of the same kind never overlap"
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
      speed_kmh: {type: number, description: "speed, whole kilometres an hour; null when unknown"}
  errands:
    description: >
      Changes to my list of errands. A fix with the same time as a change comes before the change.
    source: phone_location/reminders.csv
    time: {field: at}
    fields:
      at: {type: time, description: when I made the change}
      id: {type: number, description: "the errand's number; each is added only once"}
      action: {type: label, description: add or cancel}
      kind: {type: label, description: "the kind of place where it can be done; null on a cancel"}
      text: {type: text, description: "what to do; null on a cancel"}
sample: {consecutive: 1500}
outputs:
  reminders:
    description: One item for each reminder, in any order.
    ordered: false
    due: at
    deadline: 20
    fields:
      id: {type: number, key: true, description: the errand's number}
      at: {type: time, description: time of the fix that sets it off}
      place: {type: label, description: name of the place I am at}
      text: {type: text, description: "the errand's text, unchanged"}
