# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My brother works at Kennedy and I at LaGuardia, and we argue about who has it warmer. For
  every hour for which both airports have a report, tell me which is warmer and by how much.
  Skip an hour that only one of them reports. I want each result within five minutes of the
  hour's reports, while I can still rub it in.
difficulty: easy
tags: [stream-join]
inputs:
  jfk:
    description: Weather reports from Kennedy airport, one an hour. A few hours are absent.
    source: nyc_weather/jfk.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      temp_f: {type: number, description: "air temperature, °F"}
  lga:
    description: Weather reports from LaGuardia airport, one an hour. A few hours are absent.
    source: nyc_weather/lga.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      temp_f: {type: number, description: "air temperature, °F"}
# So many, because for four months neither airport misses an hour alone.
sample: {consecutive: 6400}
outputs:
  comparisons:
    description: One item for each hour with both reports, in time order.
    due: at
    deadline: 300
    fields:
      at: {type: time, key: true, description: the hour}
      warmer: {type: label, description: "jfk, lga, or neither if the temperatures are equal"}
      gap_f: {type: number, tolerance: 0.01, description: "the difference, °F, never negative"}
