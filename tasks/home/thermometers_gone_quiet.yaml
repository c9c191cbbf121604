# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My battery thermometers die without warning. Tell me when one has gone quiet, meaning that the hub
  has received nothing from it for longer than its limit (exactly the limit is fine), and again when
  it comes back. A sensor with no listed limit is allowed 60 minutes. Watch a sensor only from its
  first message on. Any message is a sign of life at the time it is received, even a repeat, a late
  upload or a failed reading.

  With each warning, give the sensor's last known battery charge: of its messages so far that carry
  a charge, the one measured most recently, which is not always the one received last. Warn once for
  each silence. The clock runs on for just under 90 minutes after the last message; warn about a
  silence that has by then lasted longer than its limit, but not about the others. Warn me within
  five minutes of the limit running out, never ahead of it, and tell me of a comeback within a
  minute.
difficulty: hard
tags: [silence, table-lookup, several-outputs]
inputs:
  silence_limits:
    description: How long each sensor may stay silent. Delivered whole, before any message.
    source: home_sensors/silence_limits.csv
    sample: false
    fields:
      sensor: {type: label, description: the sensor's name}
      max_silence_min: {type: number, description: "the longest acceptable silence, in minutes"}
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
      battery_pct: {type: number, description: battery charge in percent; null when not included}
sample: {consecutive: 1200}
run_on: 5370  # items come on whole minutes, so nothing falls due just as the run ends
tick: 120
outputs:
  went_quiet:
    description: One item for each silence that outlasts its limit, in any order.
    ordered: false
    deadline: 300
    early: 5
    due: quiet_at
    fields:
      sensor: {type: label, key: true, description: the sensor's name}
      quiet_at:
        type: time
        key: true
        description: when its last message was received, plus its limit
      battery_pct:
        type: number
        description: its last known charge in percent; null if it has sent none
  came_back:
    description: One item for each message that ends such a silence, in any order.
    ordered: false
    deadline: 60
    due: at
    fields:
      sensor: {type: label, key: true, description: the sensor's name}
      at: {type: time, key: true, description: when that message was received}
      silent_min:
        type: number
        tolerance: 0.01
        description: minutes since the message before it was received
