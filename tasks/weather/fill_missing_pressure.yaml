# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  LaGuardia's reports often come without a pressure, and I'd like a stand-in for each of those.
  (Hours for which LaGuardia has no report at all need none.)

  Ask the neighbours first. Newark or Kennedy can help if it has a pressure for that same hour,
  and if the latest earlier hour for which both it and LaGuardia had a pressure is at most 4
  hours back. Its estimate is LaGuardia's pressure at that earlier hour plus the change in its
  own since then. If both can help, take the mean of their estimates. If neither can, hold
  LaGuardia's latest pressure, provided that it is at most 2 hours old. Failing that, give None.
  Use measured pressures only, never an earlier stand-in, and tell me which method you used.

  An hour's reports all come on the hour. Have the stand-in ready by ten past.
difficulty: hard
tags: [stream-join, transform]
inputs:
  ewr:
    description: Weather reports from Newark airport, one an hour. A few hours are absent.
    source: nyc_weather/ewr.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      pressure_hpa: {type: number, description: "sea-level pressure, hPa; None if it is missing"}
  jfk:
    description: Weather reports from Kennedy airport, one an hour. A few hours are absent.
    source: nyc_weather/jfk.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      pressure_hpa: {type: number, description: "sea-level pressure, hPa; None if it is missing"}
  lga:
    description: Weather reports from LaGuardia airport, one an hour. A few hours are absent.
    source: nyc_weather/lga.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      pressure_hpa: {type: number, description: "sea-level pressure, hPa; None if it is missing"}
sample: {consecutive: 2400}
tick: 300
outputs:
  stand_ins:
    description: One item for each LaGuardia report whose pressure is None, in time order.
    due: at
    deadline: 600
    fields:
      at: {type: time, key: true, description: the time of that report}
      pressure_hpa: {type: number, tolerance: 0.01, description: "the stand-in, hPa, or None"}
      method:
        type: label
        description: >
          both, ewr or jfk for the neighbours that helped; otherwise held, or unknown when there
          is no stand-in
