# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Warn me within 24 hours when my plumbing starts to leak. A leak runs day and night, at 0.25 to 2
  litres an hour, until it is repaired two to four days later. You are not told of the repair. The
  first week has no leak, and at least two days pass between a repair and the next leak.

  The meter is simulated. It counts whole litres, and carries the remainder over to the next
  reading. One to five people live here. They sometimes use water at night, and sometimes go away
  for days. A home may also have an ice maker that takes a glassful now and then, a purifier that
  refills at 2 to 4 litres an hour for some hours, a softener that rinses itself at night, or drip
  irrigation before dawn. None of these is a leak.

  A warning is right if you emit it from the first reading of a leak until 24 hours later. Any other
  warning is false, and so is a second one. The score is F1: twice the right warnings, divided by
  the number of leaks plus the number of warnings.
difficulty: easy
tags: [anomaly-detection]
recordings:
  by: home
  practice:
    - home01
    - home02
    - home03
    - home04
    - home05
    - home06
    - home07
    - home08
    - home09
    - home10
inputs:
  readings:
    description: Eight weeks of the home's water meter, read every 30 minutes.
    source: perception/water_meters/meters.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "when it was read, in local time"}
      litres: {type: number, description: whole litres counted since the last reading}
      leaking_for:
        type: number
        hidden: true
        description: the number of readings since a leak began, so 1 at its first; 0 if there is no leak
outputs:
  warnings:
    description: >
      One item for each leak, such as an empty dict. It is due at the leak's first reading.
    ordered: false
    due: start
    early: 0
    deadline: 86400
    fields:
      start: {type: time, hidden: true, description: the time of the leak's first reading}
threshold: 0.48
baselines: {lazy: 0.19, solution: 0.51}
