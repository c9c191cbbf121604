# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Our rigs' storm plan covers a box in the Gulf of Mexico, from 22° to 30° north and from 95° to
  82° west, edges included. Tell me when a storm's centre enters the box and when it leaves,
  going by its fixes alone. A storm whose first fix in the data is inside enters at that fix,
  and a storm may enter more than once. It leaves at its first fix outside after one inside; a
  storm whose fixes simply stop inside the box never leaves. With an entry give the wind in that
  fix. With a departure give the highest wind among the fixes inside during that stay. The crews
  must know within five minutes of the fix.
difficulty: medium
tags: [geofence]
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
      lat: {type: number, description: "latitude of the centre, degrees north"}
      lon: {type: number, description: "longitude of the centre, degrees east (west is negative)"}
      wind_kn: {type: number, description: "highest sustained wind, knots, in steps of 5"}
sample: {consecutive: 1500}
outputs:
  crossings:
    description: One item for each entry or departure, in the order of the fixes.
    due: at
    deadline: 300
    fields:
      storm: {type: label, key: true, description: "the storm, as in the fix"}
      at: {type: time, key: true, description: the time of the fix}
      event: {type: label, description: enter or leave}
      wind_kn:
        type: number
        description: the wind on entry, or the stay's highest on leaving, knots
