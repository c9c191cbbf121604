# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I am collecting evidence about the building site next door. List the clock hours (UTC) in which
  the noise on my balcony was above the town's limit for that hour. The microphone adds a constant
  offset to each recording, so subtract a recording's own mean from its samples; its power is then
  the mean of their squares. Discard recordings whose samples are all zero: the microphone was
  muted. An hour's level in decibels is 100 + 10 × log10(P / 32768²), where P is the mean power of
  the recordings that start in it. Judge an hour only if it has at least three recordings left; that
  goes for the first and last hours too. So that I can ring the council while it is going on, tell
  me within five minutes of the hour's end, even if no recording comes, and about the last hour when
  the data ends.
difficulty: medium
tags: [time-window, table-lookup, signal-processing]
inputs:
  limits:
    description: >
      The town's noise limits, delivered first. Every hour of the day is in exactly one row.
    source: home_sounds/noise_limits.csv
    sample: false
    fields:
      from_hour:
        type: number
        description: "the first hour of the day to which it applies, 0 to 23"
      to_hour:
        type: number
        description: "the hour at which it stops applying, not included; 24 is midnight"
      limit_db: {type: number, description: "the highest level allowed, in decibels"}
  recordings:
    description: >
      Recordings of 80 ms, up to six an hour.
    source: home_sounds/balcony.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when the recording starts (UTC)"}
      clip: {type: audio, description: "a WAV file: mono, 16-bit, 8,000 samples a second"}
sample: {consecutive: 110}
tick: 120
outputs:
  breaches:
    description: >
      One item for each hour above its limit, oldest first.
    deadline: 300
    fields:
      hour: {type: time, key: true, description: "the start of the hour"}
      level_db: {type: number, tolerance: 0.02, description: "its level, not rounded"}
      excess_db: {type: number, tolerance: 0.02, description: "its level less the limit"}
      loudest_at:
        type: time
        description: "the time of its recording with the most power (there are no ties)"
