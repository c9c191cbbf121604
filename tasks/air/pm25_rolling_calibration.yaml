# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Before we publish the continuous monitor's daily values, correct them against the filter
  sampler. A continuous value is complete if it has at least 22 observations. A day with both a
  complete continuous value and a filter value makes a calibration pair, but the filter has to
  be weighed first, so a pair can be used only for days at least two days after its own.

  To correct a day's value, take the latest five pairs that can be used for it, or all of them
  if there are only three or four. Multiply the value by the sum of their filter values over the
  sum of their continuous values. Withhold the day instead, giving the first of these reasons
  that applies: `incomplete` if its value isn't complete, `uncalibrated` if fewer than three
  pairs can be used, `stale` if the newest usable pair is more than 6 days older than the day.
  Every continuous value ends up in exactly one of the two outputs. Publish or withhold it within an
  hour of its arrival.
difficulty: hard
tags: [stream-join, count-window, several-outputs]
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
      observations:
        type: number
        description: how many hourly values are behind the mean, up to 24
  filter:
    description: >
      Daily means of fine particles (PM2.5) from the filter sampler at the same site. It runs
      about every third day, and may stop for good.
    source: durham_pm25/filter.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      pm25: {type: number, description: "the daily mean, µg/m³"}
sample: {consecutive: 220}
outputs:
  published:
    description: The corrected values, in time order.
    deadline: 3600
    fields:
      day: {type: time, key: true, description: the day}
      pm25: {type: number, tolerance: 0.01, description: "the corrected daily mean, µg/m³"}
      factor:
        type: number
        tolerance: 0.001
        description: what the monitor's value was multiplied by
  withheld:
    description: The days that are withheld, in time order.
    deadline: 3600
    fields:
      day: {type: time, key: true, description: the day}
      reason: {type: label, description: "incomplete, uncalibrated or stale"}
