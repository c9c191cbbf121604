# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  After a tremor in Alaska we check the nearest runways for cracks. For each event of magnitude
  2.5 or more, list the three airports nearest to its epicentre, nearest first, but only those
  at most 100 km away. So an event may get fewer than three, or none. Measure great-circle
  distances on a sphere of radius 6,371 km. List an airport again for each event that it is
  near. Planes may be about to land, so I need the list within a minute of the event.
difficulty: medium
tags: [table-lookup, top-k, geofence]
inputs:
  airports:
    description: The airports of Alaska, delivered before any event. No two are at the same spot.
    source: us_airports/airports.csv.gz
    where: {state: AK}
    sample: false
    fields:
      code: {type: label, description: the airport's code}
      lat: {type: number, description: "latitude, degrees north"}
      lon: {type: number, description: "longitude, degrees east (west is negative)"}
  events:
    description: Events located by Alaska's seismic network, in the order in which they happened.
    source: usgs_quakes/events.csv.gz
    where: {network: ak}
    time: {field: at}
    fields:
      id: {type: label, description: the event's unique id}
      at: {type: time, description: "when it happened, UTC"}
      magnitude:
        type: number
        description: its magnitude; that of a very small event can be negative
      lat: {type: number, description: "latitude of the epicentre, degrees north"}
      lon:
        type: number
        description: longitude of the epicentre, degrees east (west is negative)
sample: {consecutive: 120}
outputs:
  inspections:
    description: >
      Up to three items for each event: events in time order, and by rank within an event.
    deadline: 60
    fields:
      event: {type: label, key: true, description: the event's id}
      airport: {type: label, key: true, description: the airport's code}
      rank: {type: number, description: "1, 2 or 3; 1 is the nearest"}
      distance_km:
        type: number
        tolerance: 0.01
        description: its distance from the epicentre, km
