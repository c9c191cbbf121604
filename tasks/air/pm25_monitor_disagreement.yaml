# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  We have two PM2.5 instruments side by side, and I trust the filter sampler. On the days for
  which both have a value, tell me when the continuous monitor is off, in either direction, by
  more than 10% of the filter's value. Ignore days that only one of them has. Let me know within an
  hour of having both values.
difficulty: easy
tags: [stream-join, filter]
inputs:
  continuous:
    description: >
      Daily means of fine particles (PM2.5) from the continuous monitor in Durham, North
      Carolina. A few days are absent.
    source: durham_pm25/continuous.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      pm25: {type: number, description: "the daily mean, µg/m³"}
  filter:
    description: >
      Daily means of fine particles (PM2.5) from the filter sampler at the same site. It runs
      about every third day, and may stop for good.
    source: durham_pm25/filter.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      pm25: {type: number, description: "the daily mean, µg/m³"}
sample: {consecutive: 200}
outputs:
  disagreements:
    description: One item for each such day, in time order.
    deadline: 3600
    fields:
      day: {type: time, key: true, description: the day}
      error_percent:
        type: number
        tolerance: 0.01
        description: >
          the continuous value less the filter's, as a percentage of the filter's; negative when
          the monitor reads low
