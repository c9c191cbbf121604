# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  The flow meter should report every hour. Warn me when 90 minutes have passed since its latest
  reading, once for each silence however long it lasts, and remind me what that reading was.
  Start watching at the first reading. The clock runs on for 2 hours after the last one, so that
  final silence gets its warning too. A warning may come up to 10 minutes after the 90 are up, but
  no more than a minute before.
difficulty: easy
tags: [silence]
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
sample: {consecutive: 700}
run_on: 7200
tick: 300
outputs:
  warnings:
    description: One item for each silence, in time order.
    due: at
    deadline: 600
    early: 60
    fields:
      at: {type: time, key: true, description: the time of the latest reading plus 90 minutes}
      last_flow: {type: number, description: "the flow in that reading, litres a second"}
