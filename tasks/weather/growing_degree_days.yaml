# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I grow sweet corn and track growing degree days from 1 April to 31 October, both included.
  Corn doesn't grow below 10 °C and grows no faster above 30 °C, so count any high or low under
  10 as 10 and any over 30 as 30. A day's degree days are then the mean of its high and low,
  less 10. For each day of the season give me that figure and the season's total so far, that
  day included. Every season starts from zero; if the data begins in mid-season, start from zero
  there. I want nothing for days outside the season. Send each day's figures within an hour of
  getting its weather.
difficulty: medium
tags: [running-aggregate, transform]
inputs:
  days:
    description: The weather in Seattle, one item a day with no day absent.
    source: seattle_weather/daily.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      high_c: {type: number, description: "highest temperature, °C"}
      low_c: {type: number, description: "lowest temperature, °C"}
sample: {consecutive: 500}
outputs:
  growth:
    description: One item for each day in a season, in time order.
    due: day
    deadline: 3600
    fields:
      day: {type: time, key: true, description: the day}
      degree_days: {type: number, tolerance: 0.01, description: "what the day added, °C days"}
      season_total:
        type: number
        tolerance: 0.01
        description: the season's total so far, °C days
