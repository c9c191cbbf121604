# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep an hourly temperature log for each thermometer. A reading belongs to the clock hour (UTC) in
  which it was measured, so one taken at 09:00 sharp is in the hour that starts at 09:00. Sensors
  upload late, so leave each hour open for 30 minutes after it ends: a reading received by then, or
  at exactly that moment, counts. One received later stays out of the log, and I want it listed
  separately.

  Ignore messages with no temperature altogether. Ignore repeats too, however late they come: a
  repeat has the same sensor and measuring time as a message received earlier in this data, whether
  that one was in time or not. Log every sensor and hour that has at least one reading that counts,
  including the partial hours at the start and those still open when the data ends. Log an hour
  within 45 minutes of its closing, or of the data's end if that comes first, and list a late
  reading within a minute of receiving it.
difficulty: hard
tags: [out-of-order, time-window, several-outputs]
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
sample: {consecutive: 900}
tick: 600
outputs:
  hourly_log:
    description: One item for each sensor and hour, in any order.
    ordered: false
    deadline: 2700
    fields:
      sensor: {type: label, key: true, description: the sensor's name}
      hour: {type: time, key: true, description: the start of the hour}
      mean_c:
        type: number
        tolerance: 0.01
        description: the mean of the readings that count, in °C
      readings: {type: number, description: how many readings count}
  too_late:
    description: One item for each reading that missed its hour, in order of arrival.
    deadline: 60
    fields:
      sensor: {type: label, key: true, description: the sensor's name}
      measured_at: {type: time, key: true, description: when the reading was taken}
      late_min:
        type: number
        tolerance: 0.01
        description: minutes from the moment its hour closed until it was received
