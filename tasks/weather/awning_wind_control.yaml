# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Work my café's awning from the weather reports. It starts out extended. Retract it as soon as
  a report is rough: a steady wind of 15 knots or more, gusts of 20 knots or more, or any
  precipitation. So that it doesn't go in and out all day, extend it again only at the third
  gentle report in a row. Gentle means a steady wind of at most 10 knots, no gusts at all and no
  precipitation; any other report starts that count afresh, but an absent hour doesn't. Send a
  command only when the awning has to move, and within a minute of the report that moves it.
difficulty: medium
tags: [debounce]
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
      precip_in: {type: number, description: "precipitation in the hour, inches"}
sample: {consecutive: 1000}
outputs:
  commands:
    description: One item for each movement, in time order.
    due: at
    deadline: 60
    fields:
      at: {type: time, key: true, description: the time of the report that causes it}
      command: {type: label, description: retract or extend}
