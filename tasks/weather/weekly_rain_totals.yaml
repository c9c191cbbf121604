# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For my garden diary, add up the rain week by week, Monday to Sunday, and count the wet days:
  those with at least 1 mm. Report every week that has any data, dry ones too. The first and the
  last week may be incomplete. Report them all the same, with the days they have, and still date
  them by their Monday. A week's entry is due at the midnight that ends its Sunday, and I want it by
  noon on that Monday. The last one is due when the data ends.
difficulty: easy
tags: [time-window]
inputs:
  days:
    description: The weather in Seattle, one item a day with no day absent.
    source: seattle_weather/daily.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      precip_mm: {type: number, description: "precipitation that day, mm"}
sample: {consecutive: 200}
tick: 21600
outputs:
  weeks:
    description: One item a week, in time order.
    deadline: 43200
    fields:
      monday: {type: time, key: true, description: the midnight that begins the week's Monday}
      days: {type: number, description: how many days of data the week has}
      rain_mm: {type: number, tolerance: 0.01, description: "total precipitation, mm"}
      wet_days: {type: number, description: how many of the days were wet}
