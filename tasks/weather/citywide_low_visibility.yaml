# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I dispatch helicopters round New York and want one low-visibility advisory for the whole city,
  not one for each airport. Decide once for every hour that has a report from any of the three
  airports, with all of that hour's reports in hand. At first the advisory is off.

  Issue it when at least two of the airports have each reported a visibility under 5 miles in
  this hour or the clock hour before it; it needn't be the same hour for both. Lift it when it
  has been on for at least 6 hours and all three airports report 8 miles or more in this very
  hour. Reports made up to the hour of a lifting, that hour included, never count towards the
  next advisory.

  Tell me of each issue and each lifting, with the worst report behind it: for an issue, the
  lowest visibility among the reports that counted; for a lifting, the lowest at any of the
  three since the hour of issue, that hour included. If reports tie, take the earliest, and then
  the airport that comes first in the alphabet. If the advisory is on when the data ends, leave
  it on.

  An hour's reports come on the hour or not at all, so don't wait for an absent one: my pilots
  need each decision by a quarter past.
difficulty: hard
tags: [stream-join, debounce, time-window]
inputs:
  ewr:
    description: Weather reports from Newark airport, one an hour. A few hours are absent.
    source: nyc_weather/ewr.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      visibility_mi: {type: number, description: "visibility, miles; 10 stands for 10 or more"}
  jfk:
    description: Weather reports from Kennedy airport, one an hour. A few hours are absent.
    source: nyc_weather/jfk.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      visibility_mi: {type: number, description: "visibility, miles; 10 stands for 10 or more"}
  lga:
    description: Weather reports from LaGuardia airport, one an hour. A few hours are absent.
    source: nyc_weather/lga.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      visibility_mi: {type: number, description: "visibility, miles; 10 stands for 10 or more"}
sample: {consecutive: 3000}
tick: 300
outputs:
  advisories:
    description: One item for each issue or lifting, in time order.
    due: at
    deadline: 900
    fields:
      at: {type: time, key: true, description: the hour of the decision}
      action: {type: label, description: issue or lift}
      worst_airport: {type: label, description: "the airport of the worst report: ewr, jfk or lga"}
      worst_mi: {type: number, description: "its visibility, miles"}
