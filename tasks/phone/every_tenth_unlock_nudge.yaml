# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I pick up my phone too often. Count my unlocks each day and nudge me at the 10th, the 20th, the
  30th and so on. My day starts at 04:00 UTC, so an unlock at 03:59 still belongs to the day before
  and one at 04:00 sharp to the new day. Waking the screen without unlocking does not count. On the
  first day, count from where the data begins. A nudge is only any use within ten seconds of its
  unlock.
difficulty: easy
tags: [running-aggregate, time-window]
inputs:
  screen:
    description: What the phone's screen does. It often wakes without being unlocked.
    source: phone_usage/screen.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when it happened (UTC)}
      event: {type: label, description: "wake, unlock or off"}
sample: {consecutive: 1500}
outputs:
  nudges:
    description: One item for each nudge, in time order.
    deadline: 10
    due: at
    fields:
      at: {type: time, key: true, description: the time of that unlock}
      unlocks: {type: number, description: "the day's unlocks so far, that one included"}
