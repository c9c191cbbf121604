# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I want to know how much of each month's rain comes down in a few soakings. For each calendar
  month list its three wettest days, wettest first, each with its share of that month's total.
  Of two equally wet days the earlier ranks higher. A day with no rain never makes the list, so
  a month may have fewer than three, or none. Treat the incomplete months at the start and the
  end like the others, using the days you have. A month's list is due at the midnight that ends the
  month, and I want it by noon on the first. The last list is due when the data ends.
difficulty: medium
tags: [top-k, time-window]
inputs:
  days:
    description: The weather in Seattle, one item a day with no day absent.
    source: seattle_weather/daily.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      precip_mm: {type: number, description: "precipitation that day, mm"}
sample: {consecutive: 700}
tick: 21600
outputs:
  wettest:
    description: >
      Up to three items a month: months in time order, and by rank within a month.
    deadline: 43200
    fields:
      day: {type: time, key: true, description: the day}
      rank: {type: number, description: "1, 2 or 3; 1 is the wettest"}
      precip_mm: {type: number, description: "precipitation that day, mm"}
      share_percent:
        type: number
        tolerance: 0.01
        description: its share of the month's precipitation, from 0 to 100
