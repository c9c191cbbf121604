# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Turn the motion sensors into a diary of when each room was in use. Detections in one room belong
  to the same spell as long as each comes at most ten minutes after that room's previous one,
  whatever happens in other rooms. Leave out spells of fewer than three detections, which are just
  someone passing through. Spells cut short by the start or the end of the data count as they stand.
difficulty: easy
tags: [gap-window, retrospective]
inputs:
  motion:
    description: One item each time a motion sensor sees movement, the cat's included.
    source: home_sensors/motion.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when movement was seen (UTC)}
      room: {type: label, description: the room that the sensor is in}
sample: {consecutive: 500}
outputs:
  spells:
    description: One item for each spell, in any order.
    ordered: false
    fields:
      room: {type: label, key: true, description: the room}
      first_at: {type: time, key: true, description: the spell's first detection}
      last_at: {type: time, description: its last detection}
      detections: {type: number, description: how many detections it holds}
