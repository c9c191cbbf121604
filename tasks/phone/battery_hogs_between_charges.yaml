# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Each time I plug my phone in, tell me what drained it since it was last on the charger. Skip
  battery readings with no level as if they had never come. Wherever two neighbouring readings are
  both unplugged and the level fell, blame the whole fall on the app that spent the most time in
  total on the screen between them (the first in the alphabet on a tie), or on `standby` if no app
  spent any time there. A level that rose or stayed the same counts for nothing, and so does a fall
  to or from a plugged-in reading. The screen is off until the first foreground item.

  At each plugged-in reading, list the three culprits with the most points, or as many as there are,
  and start afresh. `standby` is ranked like an app, and ties go in alphabetical order. The first
  list covers the time since the data began. Drain after the last plugged-in reading is not
  reported. I want each list within a minute of its plugged-in reading.
difficulty: hard
tags: [stream-join, top-k]
inputs:
  foreground:
    description: >
      One item each time the app on the screen changes. That app stays on the screen until the next
      item.
    source: phone_usage/foreground.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the change happened (UTC)}
      app: {type: label, description: the app now on the screen; null when the screen went off}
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
sample: {consecutive: 1800}
outputs:
  battery_hogs:
    description: One item for each listed culprit, by time and then by rank.
    deadline: 60
    due: plugged_at
    fields:
      plugged_at: {type: time, key: true, description: the time of the plugged-in reading}
      rank: {type: number, key: true, description: "1, 2 or 3"}
      culprit: {type: label, description: "an app, or standby"}
      points: {type: number, description: the percentage points blamed on it}
