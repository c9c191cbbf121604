# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Work out how much water we deliver in each billing day. A billing day runs from 06:30 to 06:30
  on Italian clocks (Europe/Rome), so one that has the change to summer time is an hour short,
  and it is named by the date on which it starts.

  Between two successive readings that are at most 2 hours apart, take the flow to change in a
  straight line from one to the other. Where such a stretch crosses 06:30, each day gets the
  water that flowed in its own part. Count nothing across longer gaps, nor before the first
  reading or after the last. For every billing day with any time counted, the incomplete first
  and last included, give me the volume, the hours that were counted, and the volume of all the
  days so far. Accounts need each day's figures by 09:30, three hours after it ends, even if the
  meter has gone quiet. Send any that are still outstanding when the data ends.
difficulty: hard
tags: [time-window, running-aggregate]
inputs:
  readings:
    description: >
      The flow through a branch of a water pipeline in Italy, read on the hour. Some hours, and
      at times a whole day, are absent.
    source: water_flow/hourly.csv
    time: {field: at}
    fields:
      at:
        type: time
        description: >
          the time of the reading, with its offset from UTC: +01:00 in winter and +02:00 in
          summer
      flow: {type: number, description: "the flow, litres a second"}
sample: {consecutive: 800}
tick: 1800
outputs:
  days:
    description: One item for each billing day with any time counted, in time order.
    due: ends_at
    deadline: 10800
    fields:
      date:
        type: label
        key: true
        description: the date on which the billing day starts, as YYYY-MM-DD
      volume_m3:
        type: number
        tolerance: 0.01
        description: the water delivered, cubic metres (of 1,000 litres)
      counted_hours:
        type: number
        tolerance: 0.001
        description: how many hours of the day were counted
      total_m3:
        type: number
        tolerance: 0.1
        description: the volume of this and all earlier days, cubic metres
      ends_at: {type: time, hidden: true, description: when the billing day ends}
