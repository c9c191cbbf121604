# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Sometimes my heart seems to skip: a beat comes early and a pause follows. Log each time. Take as
  usual the median of the five intervals just before the beat's own, whatever kind of beats those
  were. The beat is early if its interval is at least 25 ms shorter than usual, and it is a skip if
  the very next beat's interval is at least 125 ms longer than that same usual interval. A next
  interval above 1,500 ms is the strap losing contact, not a skip. The first five beats you receive
  and the last one cannot be judged. I want to match it with what I felt, so log a skip within 2
  seconds of the beat that ends its pause.
difficulty: medium
tags: [event-sequence]
inputs:
  beats:
    description: One item for each heartbeat that my chest strap detects.
    source: ecg_record/beats.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the beat came}
      rr_ms:
        type: number
        description: "the beat's interval: whole milliseconds since the beat before it"
sample: {consecutive: 300}
outputs:
  skips:
    description: One item for each skip, in order.
    deadline: 2
    fields:
      at: {type: time, key: true, description: time of the early beat}
      early_by_ms: {type: number, description: "the usual interval less its own, milliseconds"}
      pause_ms: {type: number, description: "the next beat's interval, milliseconds"}
