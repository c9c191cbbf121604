# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Our newsroom shows a board of the three strongest storms of the past week. Work it out afresh
  at every time that has a fix, once all the fixes with that time are in, and at no other time.
  It draws on the fixes of the past 7 days, the present ones included and those exactly 7 days
  old excluded, and only on fixes with a wind of at least 35 knots.

  Rank the storms by their highest wind in those fixes. Break a tie by their lowest pressure in
  those fixes, lower first (it needn't come from the same fix), and then alphabetically. The
  board may have fewer than three storms, or none. It starts empty. Send it to me only when its
  names or their order have changed. Fixes with the same time arrive together, and a new board
  must be up within an hour of them.
difficulty: hard
tags: [top-k, time-window, deduplication]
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
      wind_kn: {type: number, description: "highest sustained wind, knots, in steps of 5"}
      pressure_hpa: {type: number, description: "pressure at the centre, whole hPa"}
sample: {consecutive: 800}
tick: 1800
outputs:
  boards:
    description: One item for each change of the board, in time order.
    due: at
    deadline: 3600
    fields:
      at: {type: time, key: true, description: the time for which the board was worked out}
      storms:
        type: json
        description: >
          the list of its storms as the fixes name them, strongest first; it may be empty
