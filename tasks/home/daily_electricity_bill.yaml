# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Work out how much electricity we use each day (UTC) and what it costs on our time-of-use tariff.
  Skip unreadable readings. The energy used between one reading and the next is the rise in the
  total; if the total has fallen, the counter restarted from zero and the new total is the energy
  used. Put all of that energy on the day of the earlier of the two readings, at the price in force
  at that reading, even across a gap. Report every day that has such a pair, the partial first and
  last days too. Send a day's bill within ten minutes of the first readable reading of a later day,
  and the last one when the data ends.
difficulty: medium
tags: [table-lookup, time-window]
inputs:
  tariff:
    description: >
      The price of electricity for every hour of the week. Delivered whole, before any reading.
    source: home_sensors/tariff.csv
    sample: false
    fields:
      days: {type: label, description: weekday (Monday to Friday) or weekend}
      from_hour:
        type: number
        description: the hour of the day (UTC) at which the price starts to apply
      to_hour: {type: number, description: the hour at which it stops applying; 24 is midnight}
      cents_per_kwh: {type: number, description: "the price, in cents per kilowatt-hour"}
  meter:
    description: >
      The electricity meter's running total, read every half hour. Some readings never come.
    source: home_sensors/meter.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the meter was read (UTC)}
      total_wh:
        type: number
        description: watt-hours since the counter last restarted; null when unreadable
sample: {consecutive: 1200}
outputs:
  daily_bill:
    description: One item for each day, oldest first.
    deadline: 600
    fields:
      day: {type: label, key: true, description: "the date, as YYYY-MM-DD"}
      kwh: {type: number, tolerance: 0.0005, description: "energy used, in kilowatt-hours"}
      cost_cents:
        type: number
        tolerance: 0.01
        description: what it cost, in cents, not rounded
