# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My earthquake alerts are drowning in aftershocks, so fold those into the quake that they
  follow. Consider only events of the kind `earthquake` with a magnitude of at least 1.0, and
  ignore the rest altogether.

  A quake that you alerted me to covers a later one if that is no stronger, comes at most 24
  hours after it, and has its epicentre within 10 km for each unit of the alerted quake's
  magnitude (25 km for magnitude 2.5). Measure great-circle distances on a sphere of radius
  6,371 km. Alert me to each quake that nothing covers, starting with no alerts behind you. Log
  each of the others as an aftershock of the strongest alerted quake that covers it, or of the
  most recent of those if they tie, and number it among that quake's aftershocks. An aftershock
  covers nothing itself and doesn't extend the 24 hours. An alert is never taken back, and keeps
  its cover when a stronger quake follows.

  An alert must reach me within 30 seconds of its quake. The log can lag by up to ten minutes.
difficulty: hard
tags: [deduplication, geofence, several-outputs]
inputs:
  events:
    description: >
      Seismic events from the US Geological Survey, in the order in which they happened.
    source: usgs_quakes/events.csv.gz
    time: {field: at}
    fields:
      id: {type: label, description: the event's unique id}
      at: {type: time, description: "when it happened, UTC"}
      kind: {type: label, description: "earthquake, explosion or quarry blast"}
      magnitude:
        type: number
        description: its magnitude; that of a very small event can be negative
      lat: {type: number, description: "latitude of the epicentre, degrees north"}
      lon:
        type: number
        description: longitude of the epicentre, degrees east (west is negative)
sample: {consecutive: 500}
outputs:
  alerts:
    description: The quakes that nothing covers, in time order.
    deadline: 30
    fields:
      id: {type: label, key: true, description: the quake's id}
      magnitude: {type: number, description: its magnitude}
  aftershocks:
    description: The quakes that are covered, in time order.
    deadline: 600
    fields:
      id: {type: label, key: true, description: the aftershock's id}
      follows: {type: label, description: the id of the alerted quake that it is logged under}
      number:
        type: number
        description: 1 for that quake's first aftershock, 2 for its second, and so on
