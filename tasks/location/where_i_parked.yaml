# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Remember where I parked. Each time my phone disconnects from the car, save the position of the
  latest fix, at or before that moment, whose accuracy is 20 metres or better. If there is no such
  fix, or it is more than 60 seconds old by then, still note that I parked, with a null position.
  Have the note saved within half a minute of the disconnection.
difficulty: easy
tags: [stream-join]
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
  car:
    description: My phone's Bluetooth link to my car.
    source: phone_location/car.csv
    time: {field: at}
    fields:
      at: {type: time, description: when it changed}
      event: {type: label, description: connected or disconnected}
sample: {consecutive: 1500}
outputs:
  parked:
    description: One item for each disconnection, in order.
    due: at
    deadline: 30
    fields:
      at: {type: time, key: true, description: time of the disconnection}
      lat: {type: number, description: "the fix's latitude, or null"}
      lon: {type: number, description: "the fix's longitude, or null"}
