# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  The meter's radio link is charged by the message, so send one packet for every 12 readings,
  counting from the first and regardless of any gaps between them. A packet has the mean, lowest
  and highest flow of its readings. When the data ends, send the readings that are left over as
  a last, shorter packet. Don't hold a packet for more than five minutes after its last reading.
difficulty: easy
tags: [count-window]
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
sample: {consecutive: 250}
outputs:
  packets:
    description: One item for each packet, in time order.
    deadline: 300
    fields:
      first_at: {type: time, key: true, description: the time of its first reading}
      readings: {type: number, description: how many readings it covers}
      mean_flow: {type: number, tolerance: 0.001, description: "their mean, litres a second"}
      min_flow: {type: number, description: "the lowest, litres a second"}
      max_flow: {type: number, description: "the highest, litres a second"}
