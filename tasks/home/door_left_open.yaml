# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me whenever a door is left open for more than five minutes; closing it after exactly five is
  fine. Time each door from its first `open` report until its next `closed`: a repeated `open`
  neither restarts the time nor earns a second reminder, and a `closed` for a door that is not open
  means nothing. All doors count as closed at the start. The clock runs on for an hour after the
  last item, so a door that is still open then gets its reminder too. Remind me when the five
  minutes are up, not before, and at most a minute later.
difficulty: easy
tags: [silence]
inputs:
  doors:
    description: >
      Contact sensors on five doors. A sensor sometimes repeats its state, and now and then a
      closing is lost.
    source: home_sensors/doors.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the sensor reported (UTC)}
      door: {type: label, description: "front, back, garage, fridge or freezer"}
      state: {type: label, description: open or closed}
sample: {consecutive: 400}
run_on: 3600
tick: 30
outputs:
  reminders:
    description: One item for each time a door was left open, in any order.
    ordered: false
    deadline: 60
    early: 5
    due: remind_at
    fields:
      door: {type: label, key: true, description: the door}
      opened_at: {type: time, key: true, description: when it was opened}
      remind_at: {type: time, description: five minutes after that}
