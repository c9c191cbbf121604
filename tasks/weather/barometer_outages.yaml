# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I look after the barometers at three airports. Only a report with a pressure counts as a
  reading: one whose pressure is None is as good as no report. Start watching each barometer at
  its first reading. Declare it down once 2.5 hours have passed since its latest reading, and
  tell me how many of the three are down at that moment, counting this one and any that go down
  at the very same moment.

  A barometer that is down often sends a stray reading and fails again. So it stays down, with
  no new outage, until it has sent two readings exactly one hour apart (a stray one can be the
  first of the two). It has recovered at the second of them: tell me that as well, with how long
  it was down. The clock runs on for 3 hours after the last report, and outages that begin in
  that time count too. I need to hear of an outage or a recovery within 10 minutes of when it
  happens, without waiting for the next report, and of an outage no more than a minute before it
  begins.
difficulty: hard
tags: [silence, debounce, several-outputs]
inputs:
  ewr:
    description: Weather reports from Newark airport, one an hour. A few hours are absent.
    source: nyc_weather/ewr.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      pressure_hpa: {type: number, description: "sea-level pressure, hPa; None if it is missing"}
  jfk:
    description: Weather reports from Kennedy airport, one an hour. A few hours are absent.
    source: nyc_weather/jfk.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      pressure_hpa: {type: number, description: "sea-level pressure, hPa; None if it is missing"}
  lga:
    description: Weather reports from LaGuardia airport, one an hour. A few hours are absent.
    source: nyc_weather/lga.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      pressure_hpa: {type: number, description: "sea-level pressure, hPa; None if it is missing"}
sample: {consecutive: 1500}
run_on: 10800
tick: 300
outputs:
  outages:
    description: One item each time a barometer goes down, in any order.
    ordered: false
    due: at
    deadline: 600
    early: 60
    fields:
      station: {type: label, key: true, description: "ewr, jfk or lga"}
      at:
        type: time
        key: true
        description: >
          when it went down: its latest reading plus 2.5 hours
      stations_down: {type: number, description: "how many barometers are down then, from 1 to 3"}
  recoveries:
    description: One item each time a barometer recovers, in any order.
    ordered: false
    due: at
    deadline: 600
    fields:
      station: {type: label, key: true, description: "ewr, jfk or lga"}
      at: {type: time, key: true, description: the time of the reading with which it recovered}
      down_hours:
        type: number
        tolerance: 0.01
        description: hours from the outage's `at` to this time
