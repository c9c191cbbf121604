# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For a classroom chart, compare each month's CO2 with the same month of the year before: give
  the rise in parts per million and as a percentage of the earlier value. A fall is a negative
  rise. Skip a month if the same month of the year before isn't in the data.
difficulty: easy
tags: [transform, retrospective]
inputs:
  months:
    description: Monthly means of carbon dioxide at Mauna Loa. A few months are absent.
    source: mauna_loa_co2/monthly.csv
    time: {field: month}
    fields:
      month: {type: time, description: "the first day of the month, as its midnight"}
      ppm: {type: number, description: "CO2, parts per million"}
sample: {consecutive: 240}
outputs:
  rises:
    description: One item for each month that can be compared, in time order.
    fields:
      month: {type: time, key: true, description: "the later month, as in the input"}
      rise_ppm:
        type: number
        tolerance: 0.001
        description: the rise over the year, parts per million
      rise_percent:
        type: number
        tolerance: 0.001
        description: the same as a percentage of the earlier value
