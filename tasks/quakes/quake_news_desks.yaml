# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Sort the seismic feed for our newsroom. Anything that isn't an earthquake goes to the industry
  desk, whatever its size. Earthquakes of magnitude 4.5 or more go to the world desk. Smaller
  earthquakes go to the local desk if at least 2 people reported feeling them; no count means
  that nobody did. Drop the rest. No event goes to two desks. A desk should have its event
  within a minute.
difficulty: easy
tags: [filter, several-outputs]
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
      felt:
        type: number
        description: how many people reported feeling it; None if there is no count
sample: {consecutive: 600}
outputs:
  industry:
    description: The events for the industry desk, in time order.
    deadline: 60
    fields:
      id: {type: label, key: true, description: the event's id}
      kind: {type: label, description: "its kind, as in the input"}
  world:
    description: The events for the world desk, in time order.
    deadline: 60
    fields:
      id: {type: label, key: true, description: the event's id}
      magnitude: {type: number, description: its magnitude}
  local:
    description: The events for the local desk, in time order.
    deadline: 60
    fields:
      id: {type: label, key: true, description: the event's id}
      felt: {type: number, description: how many people reported feeling it}
