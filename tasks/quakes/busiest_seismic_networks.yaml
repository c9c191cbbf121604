# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For each UTC day, tell me which five seismic networks located the most events, and how many
  each. Networks with the same count go in the alphabetical order of their codes. If fewer than
  five had any event that day, list just those. Include the incomplete first and last days. Send
  each day's list by 01:00 UTC the next day.
difficulty: easy
tags: [top-k, time-window]
inputs:
  events:
    description: >
      Seismic events from the US Geological Survey, in the order in which they happened.
    source: usgs_quakes/events.csv.gz
    time: {field: at}
    fields:
      id: {type: label, description: the event's unique id}
      at: {type: time, description: "when it happened, UTC"}
      network: {type: label, description: the code of the seismic network that located it}
sample: {consecutive: 800}
tick: 600
outputs:
  busiest:
    description: >
      Up to five items a day: days in time order, and the busiest network first.
    due: day_end
    deadline: 3600
    fields:
      date: {type: label, key: true, description: "the UTC date, as YYYY-MM-DD"}
      network: {type: label, key: true, description: the network's code}
      events: {type: number, description: how many events it located that day}
      day_end: {type: time, hidden: true, description: the midnight that ends the day}
