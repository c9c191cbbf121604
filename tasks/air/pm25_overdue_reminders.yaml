# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Nag me when one of our two PM2.5 instruments falls behind. Each value arrives at the midnight
  in its `day` field; all times are UTC. The continuous monitor is overdue 36 hours after its
  latest value, and the filter sampler 84 hours after its latest. Remind me at that moment, and
  again every 48 hours for as long as that instrument stays silent. Number the reminders from 1
  within each silence. Don't watch an instrument until it has sent its first value. The clock
  runs on for 48 hours after the last value from either instrument: send the reminders that fall
  due up to then, and no later ones. A reminder can be up to an hour late, but not more than a
  minute early.
difficulty: medium
tags: [silence]
inputs:
  continuous:
    description: >
      Daily means of fine particles (PM2.5) from the continuous monitor in Durham, North
      Carolina. A few days are absent.
    source: durham_pm25/continuous.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      pm25: {type: number, description: "the daily mean, µg/m³"}
  filter:
    description: >
      Daily means of fine particles (PM2.5) from the filter sampler at the same site. It runs
      about every third day, and may stop for good.
    source: durham_pm25/filter.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      pm25: {type: number, description: "the daily mean, µg/m³"}
sample: {consecutive: 220}
run_on: 172800
tick: 1800
outputs:
  reminders:
    description: One item for each reminder, in any order.
    ordered: false
    due: at
    deadline: 3600
    early: 60
    fields:
      instrument: {type: label, key: true, description: continuous or filter}
      at: {type: time, key: true, description: when the reminder falls due}
      number:
        type: number
        description: 1 for the first reminder of a silence, 2 for the next, and so on
