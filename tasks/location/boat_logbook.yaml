# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Put each fix into the terms of my logbook: speed in knots (1,852 metres an hour), depth in feet
  (0.3048 metres), and my direction of travel as the nearest of the 16 compass points (N, NNE, NE,
  ENE, E and so on; halfway goes to the next one clockwise). What is missing stays null. A speed of
  exactly zero is a glitch of the plotter, so for that fix leave both speed and direction null. I
  read the log at the helm, so an entry may be at most 5 seconds behind its fix.
difficulty: easy
tags: [transform]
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
      depth: {type: number, description: "depth of water, metres; may be null"}
sample: {random: 120}
outputs:
  logbook:
    description: One item for each fix, in order.
    due: at
    deadline: 5
    fields:
      at: {type: time, key: true, description: time of the fix}
      knots: {type: number, tolerance: 0.001, description: "speed in knots, or null"}
      heading: {type: label, description: "the compass point, or null"}
      depth_ft: {type: number, tolerance: 0.001, description: "depth in feet, or null"}
