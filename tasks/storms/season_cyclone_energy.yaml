# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep a running count of accumulated cyclone energy (ACE) for my hurricane blog. A fix counts
  if it is at 00, 06, 12 or 18 UTC and its status is tropical storm, subtropical storm or
  hurricane. Where a storm has two fixes with the same time, ignore the second. Each fix that
  counts adds the square of its wind in knots, divided by 10,000. Within a quarter of an hour of
  each one, give me the total so far for that storm and for its season, which is the year in the
  storm's name. All totals start from zero where the data begins.
difficulty: medium
tags: [running-aggregate, deduplication, filter]
inputs:
  fixes:
    description: >
      Positions and strengths (fixes) of Atlantic storms, several of which may be active at
      once. A storm has a fix at 00, 06, 12 and 18 UTC, and extra ones at moments such as
      landfall. Times are cut to the hour, so a storm can have two fixes with the same time.
    source: atlantic_storms/2004_2013.csv.gz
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
sample: {consecutive: 1000}
outputs:
  energy:
    description: One item for each fix that counts, in the order of the fixes.
    due: at
    deadline: 900
    fields:
      storm: {type: label, key: true, description: "the storm, as in the fix"}
      at: {type: time, key: true, description: the time of the fix}
      storm_ace:
        type: number
        tolerance: 0.001
        description: the storm's total, this fix included, in 10,000 knots squared
      season_ace:
        type: number
        tolerance: 0.001
        description: the season's total, this fix included, in the same unit
