# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My wall display shows each thermometer's temperature, and late uploads keep overwriting it with
  old values. Send it a reading only if it was measured later than every reading already sent for
  that sensor; the same measuring time is not later. A sensor's first reading always goes through.
  Messages with no temperature are never sent and do not hold back any other. The display should
  have a reading within 30 seconds of the hub receiving it.
difficulty: easy
tags: [out-of-order, filter]
inputs:
  climate:
    description: >
      Messages from battery thermometers, in the order in which the hub received them. Each measures
      every 20 minutes, but may drop off the network, upload its backlog late, or send a message
      twice.
    source: home_sensors/climate.csv.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the hub received the message (UTC)}
      measured_at: {type: time, description: when the sensor took the reading (UTC)}
      sensor: {type: label, description: the sensor's name}
      temp_c: {type: number, description: temperature in °C; null when the reading failed}
sample: {consecutive: 500}
outputs:
  display:
    description: One item for each reading sent to the display, in order of arrival.
    deadline: 30
    fields:
      sensor: {type: label, key: true, description: the sensor's name}
      measured_at: {type: time, key: true, description: when the reading was taken}
      temp_c: {type: number, description: the temperature in °C}
