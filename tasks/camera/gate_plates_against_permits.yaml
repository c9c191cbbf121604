# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I look after the car park of our block of flats. Read the number plate of every car at the gate
  (not its stickers or badges) and check it against the permits. It is `valid` if the plate has a
  permit whose last day is the day of the picture (UTC) or later, `expired` if that day has passed,
  and `unknown` if no permit has exactly that plate: a near match is not a match. The driver is
  waiting, so I need the answer within ten seconds of the picture.
difficulty: medium
tags: [table-lookup]
uses_model: image
inputs:
  permits:
    description: >
      All the parking permits, delivered first. A plate has at most one.
    source: drawn_cameras/permits.csv
    sample: false
    fields:
      plate: {type: label, description: "capitals and digits, no spaces"}
      flat: {type: label, description: "the flat that holds the permit"}
      last_day: {type: label, description: "the last day on which it is valid, as YYYY-MM-DD"}
  frames:
    description: >
      One picture (a drawing) of each car that stops at the gate.
    source: drawn_cameras/gate.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      frame: {type: image, description: "the car from behind"}
      plate: {type: label, hidden: true, description: "its number plate"}
sample: {random: 30}
outputs:
  checks:
    description: >
      One item for each picture, oldest first.
    deadline: 10
    due: at
    fields:
      at: {type: time, key: true, description: "the picture's time"}
      plate: {type: label, description: "capitals and digits with no spaces, such as AB123CD"}
      permit: {type: label, key: true, description: "valid, expired or unknown"}
