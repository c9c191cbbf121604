# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me about each hurricane once, within ten minutes of the first fix you see in which the
  storm's status is `hurricane`, even if it already is one when the data begins. I don't want to
  hear of it again, not even if it weakens and later becomes a hurricane once more.
difficulty: easy
tags: [deduplication, filter]
inputs:
  fixes:
    description: >
      Positions and strengths (fixes) of Atlantic storms, several of which may be active at
      once. A storm has a fix at 00, 06, 12 and 18 UTC, and extra ones at moments such as
      landfall. Times are cut to the hour, so a storm can have two fixes with the same time.
    source: atlantic_storms/2014_2022.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the fix, UTC"}
      storm:
        type: label
        description: the storm's name and season, as in "Irma 2017"; no two storms share it
      status:
        type: label
        description: >
          hurricane, tropical storm, tropical depression, subtropical storm, subtropical
          depression, extratropical, other low, tropical wave or disturbance
      wind_kn: {type: number, description: "highest sustained wind, knots, in steps of 5"}
sample: {consecutive: 800}
outputs:
  hurricanes:
    description: One item for each storm that is ever a hurricane, in the order of those fixes.
    due: at
    deadline: 600
    fields:
      storm: {type: label, key: true, description: "the storm, as in the fix"}
      at: {type: time, description: the time of the fix}
      wind_kn: {type: number, description: "its wind in that fix, knots"}
