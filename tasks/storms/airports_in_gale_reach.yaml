# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For an insurance claim I need to know when each of our airports was within reach of a storm's
  gales. At a fix, an airport is within reach if its distance from the centre is at most half
  the gale diameter plus a margin of 30 nautical miles. A diameter of 0 reaches nothing, margin
  or not. Where the diameter is None, use that storm's latest earlier one, even if that was 0,
  and use 0 if it has had none in the data. Measure great-circle distances on a sphere of radius
  3,440 nautical miles.

  An exposure is an unbroken run of one storm's fixes with one airport within reach: a fix of
  that storm that doesn't reach the airport ends it, and so does the end of the storm's fixes or
  of the data. Report each exposure, even of a single fix, with the closest that the centre came
  in it and the storm's wind at that fix (the earliest, if several are equally close).
difficulty: hard
tags: [geofence, table-lookup, gap-window, retrospective]
inputs:
  airports:
    description: Our airports, delivered before any fix.
    source: us_airports/hurricane_coast.csv
    sample: false
    fields:
      code: {type: label, description: the airport's code}
      lat: {type: number, description: "latitude, degrees north"}
      lon: {type: number, description: "longitude, degrees east (west is negative)"}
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
      gale_diameter_nm:
        type: number
        description: >
          width of the area with gale-force winds, nautical miles; 0 if there is no such area,
          None if it was not estimated
sample: {consecutive: 1000}
outputs:
  exposures:
    description: One item for each exposure, in any order.
    ordered: false
    fields:
      storm: {type: label, key: true, description: "the storm, as in its fixes"}
      airport: {type: label, key: true, description: the airport's code}
      start: {type: time, key: true, description: the time of the exposure's first fix}
      end: {type: time, description: the time of its last fix}
      closest_nm:
        type: number
        tolerance: 0.01
        description: the least distance from the centre, nautical miles
      wind_kn: {type: number, description: "the storm's wind at that closest fix, knots"}
