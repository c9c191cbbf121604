# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Log each time I charge my phone. Skip readings with no level as if they had never come. A charge
  starts at a plugged-in reading that follows an unplugged one, and ends at the next unplugged
  reading. Tell me how long it lasted and how many points the level gained between those two
  readings. Leave out charges shorter than five minutes (exactly five stays in), a charge already
  under way at the first reading, and one that has not ended by the last. Log a charge within a
  minute of the reading that ends it.
difficulty: easy
tags: [event-sequence]
inputs:
  battery:
    description: >
      A battery reading every 15 minutes, and whenever the charger is plugged in or pulled out.
    source: phone_usage/battery.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the reading was taken (UTC)}
      level:
        type: number
        description: charge in whole percent, which can jitter by a point; null when unknown
      plugged: {type: bool, description: true while the charger is connected}
sample: {consecutive: 1500}
outputs:
  charges:
    description: One item for each charge, in time order.
    deadline: 60
    fields:
      started_at: {type: time, key: true, description: the reading at which it started}
      minutes: {type: number, tolerance: 0.01, description: "how long it lasted, in minutes"}
      gained:
        type: number
        description: the level at its end minus the level at its start, in percentage points
