# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Watch the pipeline for dips in the flow. For each reading, the usual flow is the median of the
  25 readings before it, whatever gaps lie between them and whether or not they were in a dip.
  The first 25 readings only build up that history. At first the alarm is off. Raise it when a
  reading is more than 1% below its usual flow, and clear it at the first reading that is at or
  above its own usual flow. Tell me only when the alarm is raised or cleared. I need to hear within
  five minutes of the reading.
difficulty: medium
tags: [count-window, debounce]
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
sample: {consecutive: 500}
outputs:
  alarm:
    description: One item for each change of the alarm, in time order.
    deadline: 300
    fields:
      at: {type: time, key: true, description: the time of the reading that changes it}
      state: {type: label, description: raised or cleared}
      usual_flow:
        type: number
        tolerance: 0.001
        description: the usual flow for that reading, litres a second
