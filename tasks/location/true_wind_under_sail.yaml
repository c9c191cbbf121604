# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  The wind I feel on board includes the headwind of my own motion. For each wind reading, take that
  headwind out (as a vector) and tell me the true wind's speed and the compass direction it blows
  from. Assume that the bow points the way I travel. Use the latest good fix at or before the
  reading's time; a fix is good if it has a track and a speed above zero. Skip wind readings for
  which there is no good fix yet. I trim the sails by it, so answer within 2 seconds of each
  reading.
difficulty: medium
tags: [stream-join, transform]
inputs:
  boat:
    description: My boat's instruments, once a second.
    source: gps_logs/boat.csv
    time: {field: at}
    fields:
      at: {type: time, description: time of the fix}
      speed: {type: number, description: "speed over ground, metres a second"}
      track:
        type: number
        description: "direction of travel, degrees clockwise from north; may be null"
  wind:
    description: The wind as felt on board, about once a second.
    source: gps_logs/wind.csv
    time: {field: at}
    fields:
      at: {type: time, description: time of the reading}
      angle: {type: number, description: "where it comes from, degrees clockwise from the bow"}
      speed: {type: number, description: "its speed, metres a second"}
sample: {consecutive: 181}
outputs:
  true_wind:
    description: One item for each wind reading that is not skipped, in order.
    due: at
    deadline: 2
    fields:
      at: {type: time, key: true, description: the wind reading's time}
      speed: {type: number, tolerance: 0.001, description: "true wind speed, metres a second"}
      direction:
        type: number
        tolerance: 0.01
        description: "where it blows from, degrees clockwise from north, from 0 up to 360"
