# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I'm cataloguing the spells in which air off the sea keeps Kennedy, on the shore, cooler than
  Newark. Call an hour a sea-breeze hour if both airports reported for it, Kennedy's wind is
  from 120 to 220 degrees (both included) at 5 knots or more, and Kennedy is more than 2 °F
  cooler than Newark. An hour in which any of those values is missing is not one. Sea-breeze
  hours belong to the same episode as long as each comes at most 3 hours after the one before.

  Report the episodes that have at least three sea-breeze hours, including one that is still
  going when the data ends. For each, looking at its sea-breeze hours only, give the greatest
  temperature contrast and the direction of Kennedy's resultant wind: add the hours' winds as
  vectors, each as long as its speed, and say where the sum blows from.
difficulty: hard
tags: [stream-join, gap-window, retrospective]
inputs:
  ewr:
    description: Weather reports from Newark airport, one an hour. A few hours are absent.
    source: nyc_weather/ewr.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      temp_f: {type: number, description: "air temperature, °F; None if it is missing"}
  jfk:
    description: Weather reports from Kennedy airport, one an hour. A few hours are absent.
    source: nyc_weather/jfk.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      temp_f: {type: number, description: "air temperature, °F"}
      wind_from:
        type: number
        description: >
          where the wind blows from, in degrees clockwise from true north: 10 to 360 in steps of
          10, 0 in a calm, None if it is variable or unknown
      wind_kn: {type: number, description: "steady wind, whole knots; None if it is missing"}
sample: {consecutive: 3000}
outputs:
  episodes:
    description: One item for each episode, in time order.
    fields:
      start: {type: time, key: true, description: its first sea-breeze hour}
      end: {type: time, description: its last sea-breeze hour}
      hours: {type: number, description: how many sea-breeze hours it has}
      max_contrast_f:
        type: number
        tolerance: 0.01
        description: the most by which Newark was warmer than Kennedy, °F
      resultant_from:
        type: number
        tolerance: 0.1
        description: where the resultant wind blows from, degrees clockwise from north
