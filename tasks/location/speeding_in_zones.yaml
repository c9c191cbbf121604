# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me about every fix at which I was more than 3 km/h over the speed limit. The zones are
  polygons, not all of them convex; treat latitude and longitude as flat coordinates (no fix lies
  exactly on an edge). Where zones overlap, the one with the lowest limit applies, and outside all
  of them the limit is 50 km/h. Ignore fixes with an unknown speed or an accuracy worse than 50
  metres. Warn me within 5 seconds of the fix, while I can still slow down.
difficulty: medium
tags: [geofence, table-lookup]
inputs:
  zones:
    description: >
      Speed-limit zones, delivered before the first fix. Zones that overlap have different limits.
    source: phone_location/zones.jsonl
    sample: false
    fields:
      name: {type: label, description: the zone's name}
      limit_kmh: {type: number, description: "its speed limit, kilometres an hour"}
      corners:
        type: json
        description: "its outline as a list of [latitude, longitude]; the last corner joins the first"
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
sample: {consecutive: 1000}
outputs:
  speeding:
    description: One item for each such fix, in order.
    due: at
    deadline: 5
    fields:
      at: {type: time, key: true, description: time of the fix}
      zone: {type: label, description: "name of the zone that applies, or null outside all zones"}
      over_kmh: {type: number, description: "my speed less the limit, kilometres an hour"}
