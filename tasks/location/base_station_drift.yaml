# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My GPS base station stands still, but its position wanders, and I should not survey while it does.
  Take the mean latitude and mean longitude of the first 20 fixes as its mark, and judge only the
  fixes after those. It starts out steady. Tell me it is adrift at the fifth fix in a row that is
  more than 1.2 metres from the mark, and after that, that it is steady again at the tenth fix in a
  row that is within 1 metre, and so on by turns. I need to know within 3 seconds of that fix.
  Distances are great-circle, on a sphere of radius 6,371 km. Use a formula that stays exact over a
  metre or two, such as the haversine.
difficulty: medium
tags: [geofence, debounce]
inputs:
  receiver:
    description: A GPS receiver on a fixed mount, one fix a second.
    source: gps_logs/static.csv
    time: {field: at}
    fields:
      at: {type: time, description: time of the fix}
      lat: {type: number, description: "latitude, degrees north"}
      lon: {type: number, description: "longitude, degrees east"}
sample: {consecutive: 400}
outputs:
  status:
    description: One item for each change, in order.
    due: at
    deadline: 3
    fields:
      at: {type: time, key: true, description: time of the fix that brings the change}
      state: {type: label, description: adrift or steady}
      distance_m:
        type: number
        tolerance: 0.005
        description: "that fix's distance from the mark, metres"
