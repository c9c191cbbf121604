# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Nothing in the feed says that a storm is over: its fixes just stop. Once a storm has gone 9
  hours without a fix, close its file and send me a report on it, from all the fixes of it that
  you have seen. Send it within an hour of that moment, and no more than a minute before, even if
  the whole feed has gone quiet. No storm comes back after so long a silence. The clock runs on for
  12 hours after the last fix in the data, so the storms that are still active at that fix get their
  reports too.
difficulty: medium
tags: [silence, running-aggregate]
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
sample: {consecutive: 300}
run_on: 43200
tick: 1800
outputs:
  reports:
    description: One item for each storm, in any order.
    ordered: false
    due: closed_at
    deadline: 3600
    early: 60
    fields:
      storm: {type: label, key: true, description: "the storm, as in its fixes"}
      closed_at: {type: time, description: the time of its last fix plus 9 hours}
      hours_tracked: {type: number, description: hours from its first fix in the data to its last}
      peak_wind_kn: {type: number, description: "its highest wind, knots"}
      peak_at: {type: time, description: the first fix with that wind}
      lowest_pressure_hpa: {type: number, description: "its lowest pressure, hPa"}
      last_status: {type: label, description: the status in its last fix}
