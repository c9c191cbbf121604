# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My guests from Europe can't read the airport's weather reports. Turn each report into a
  bulletin with the temperature in degrees Celsius and the wind and gusts in km/h (a knot is
  1.852 km/h), none of them rounded. Where the report has no gust, the bulletin's gust is None
  too. Give the wind's direction as the nearest of the eight compass points, except that a
  direction of 0 is `calm` and a missing one is `variable`. The screen in the lobby should show
  each bulletin within five minutes of its report.
difficulty: easy
tags: [transform]
inputs:
  reports:
    description: Weather reports from LaGuardia airport, one an hour. A few hours are absent.
    source: nyc_weather/lga.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      temp_f: {type: number, description: "air temperature, °F"}
      wind_from:
        type: number
        description: >
          where the wind blows from, in degrees clockwise from true north: 10 to 360 in steps of
          10, 0 in a calm, None if it is variable or unknown
      wind_kn: {type: number, description: "steady wind, whole knots"}
      gust_kn:
        type: number
        description: strongest gust, whole knots; None when there were no gusts
sample: {consecutive: 400}
outputs:
  bulletins:
    description: One item for each report, in time order.
    due: at
    deadline: 300
    fields:
      at: {type: time, key: true, description: the time of the report}
      temp_c: {type: number, tolerance: 0.01, description: "air temperature, °C"}
      wind_kmh: {type: number, tolerance: 0.01, description: "steady wind, km/h"}
      gust_kmh: {type: number, tolerance: 0.01, description: "strongest gust, km/h, or None"}
      direction: {type: label, description: "N, NE, E, SE, S, SW, W, NW, calm or variable"}
