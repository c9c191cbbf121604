# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Kennedy's reports are stamped in UTC, but my almanac goes by the calendar day in New York
  (America/New_York, with daylight saving time). Sum up each local day: its high and low, when
  the high was first reached, and the mean of the pressures that it has, or None if it has none.
  A report at local midnight belongs to the day that begins then. Leave out any day with fewer
  than 20 reports, whether at the start, at the end or in between. I read the almanac at
  breakfast, so write each entry no more than 7 hours after the midnight that ends its day.
difficulty: medium
tags: [time-window]
inputs:
  reports:
    description: Weather reports from Kennedy airport, one an hour. A few hours are absent.
    source: nyc_weather/jfk.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      temp_f: {type: number, description: "air temperature, °F"}
      pressure_hpa: {type: number, description: "sea-level pressure, hPa; None if it is missing"}
sample: {consecutive: 2000}
tick: 3600
outputs:
  almanac:
    description: One item for each day with enough reports, in time order.
    due: day_end
    deadline: 25200
    fields:
      date: {type: label, key: true, description: "the local date, as YYYY-MM-DD"}
      high_f: {type: number, description: "the highest temperature, °F"}
      low_f: {type: number, description: "the lowest temperature, °F"}
      high_hour:
        type: number
        description: >
          the hour of the first report with the high, on New York's clock: 0 to 23
      mean_pressure_hpa:
        type: number
        tolerance: 0.01
        description: the mean pressure, hPa, or None
      day_end: {type: time, hidden: true, description: the local midnight that ends the day}
