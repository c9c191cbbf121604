# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Six thermometers hang in my greenhouse. Tell me which one has begun to drift, within 48 hours. A
  drifting one gains or loses a steady 0.25 to 0.8 °C a day, until the gardener recalibrates it
  three to five days later, which you are told. Only one drifts at a time. None does in the first
  ten days, or in the two days after a recalibration.

  The readings are simulated. Sound thermometers disagree too, often by more than a drift: each has
  its own offset, catches the sun at its own time of day, and is nearer to or further from the
  heating pipes, the vents and the draughts. Now and then a sprinkler wets one, which then reads low
  for some hours. That is no drift.

  A report is right if it names the thermometer and you emit it from the hour in which the drift
  begins until 48 hours later. Any other report is false, and so is a second one. The score is F1:
  twice the right reports, divided by the number of drifts plus the number of reports.
difficulty: easy
tags: [anomaly-detection, calibration]
recordings: {by: house, practice: [house01, house02, house03, house04, house05, house06, house07]}
inputs:
  readings:
    description: Eighty days of hourly readings, from late winter into spring.
    source: perception/greenhouse_sensors/readings.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "when they were read, in local time"}
      t1: {type: number, description: "thermometer t1, in °C to one decimal"}
      t2: {type: number, description: "thermometer t2, in °C to one decimal"}
      t3: {type: number, description: "thermometer t3, in °C to one decimal"}
      t4: {type: number, description: "thermometer t4, in °C to one decimal"}
      t5: {type: number, description: "thermometer t5, in °C to one decimal"}
      t6: {type: number, description: "thermometer t6, in °C to one decimal"}
      recalibrated:
        type: label
        description: the thermometer that is right again from this reading on; usually null
      drift_begins:
        type: label
        hidden: true
        description: the thermometer that starts to drift in this hour; otherwise null
outputs:
  drifts:
    description: One item for each drift. It is due in the hour in which the drift begins.
    ordered: false
    due: start
    early: 0
    deadline: 172800
    fields:
      sensor: {type: label, key: true, description: t1 to t6}
      start: {type: time, hidden: true, description: the time of the reading in which the drift begins}
threshold: 0.62
baselines: {lazy: 0.04, solution: 0.66}
