# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I run a tower crane next to LaGuardia and have to stop lifting when it blows. Pass on every
  report in which the steady wind is at least 18 knots or the gusts are at least 25 knots, with
  its peak wind: the gust if the report has one, otherwise the steady wind. I need it within a
  minute of the report, to get the load down.
difficulty: easy
tags: [filter]
inputs:
  reports:
    description: Weather reports from LaGuardia airport, one an hour. A few hours are absent.
    source: nyc_weather/lga.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      wind_kn: {type: number, description: "steady wind, whole knots"}
      gust_kn:
        type: number
        description: strongest gust, whole knots; None when there were no gusts
sample: {consecutive: 1000}
outputs:
  stops:
    description: One item for each such report, in time order.
    due: at
    deadline: 60
    fields:
      at: {type: time, key: true, description: the time of the report}
      peak_kn: {type: number, description: "the peak wind, knots"}
