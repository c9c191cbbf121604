# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Find me the episodes of rapid intensification. Use only the regular fixes, at 00, 06, 12 and
  18 UTC; where a storm has two with the same time, use the one that comes first. A fix shows
  rapid intensification if its wind is at least 30 knots above that in the storm's fix exactly
  24 hours before, and the storm was a tropical depression, tropical storm or hurricane in both
  of those fixes. Without that earlier fix in the data, it shows none.

  Each such fix stands for the 24 hours that lead up to it. Merge a storm's periods that overlap
  or touch into one episode. For each episode, including one still under way when the data ends,
  tell me how much the wind rose and the pressure fell from the fix at its start to the fix at
  its end, and the largest 24-hour rise among its fixes that show rapid intensification.
difficulty: hard
tags: [time-window, gap-window, retrospective]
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
      pressure_hpa: {type: number, description: "pressure at the centre, whole hPa"}
sample: {consecutive: 1500}
outputs:
  episodes:
    description: One item for each episode, in any order.
    ordered: false
    fields:
      storm: {type: label, key: true, description: "the storm, as in its fixes"}
      start:
        type: time
        key: true
        description: 24 hours before the episode's first fix that shows rapid intensification
      end: {type: time, description: its last such fix}
      wind_rise_kn: {type: number, description: "the wind at the end less that at the start, knots"}
      pressure_fall_hpa:
        type: number
        description: the pressure at the start less that at the end, hPa
      best_day_kn: {type: number, description: "the largest 24-hour rise, knots"}
