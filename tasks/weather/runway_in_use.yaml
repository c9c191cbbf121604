# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Choose the runway in use at each of the two airports in my flight simulator, from the real
  weather and my table of runways. Treat the airports separately. Skip reports whose steady wind
  or direction is missing, or whose steady wind is under 3 knots, as if they had never come.

  With A the angle between the wind's direction and a runway's heading, the headwind is the
  steady wind times cos A (a tailwind when negative). The crosswind is the gust, or the steady
  wind when there is no gust, times sin A; it counts as positive from either side. The best
  runway is the airport's one with the most headwind.

  At an airport's first usable report, take the best runway. After that I don't want needless
  changes. A report speaks against the runway in use if that isn't the best one and has either a
  tailwind of more than 3 knots or a crosswind above its limit. At the second such report in a
  row, change to the runway that is best in that report, and count afresh. Tell me the first
  choice and every change, within two minutes of the report that decides it.
difficulty: hard
tags: [table-lookup, debounce]
inputs:
  runways:
    description: The runways of my simulator, delivered before any report.
    sample: false
    items:
      - {airport: jfk, runway: "4L", heading: 31, crosswind_limit_kn: 15}
      - {airport: jfk, runway: "13R", heading: 121, crosswind_limit_kn: 20}
      - {airport: jfk, runway: "22R", heading: 211, crosswind_limit_kn: 15}
      - {airport: jfk, runway: "31L", heading: 301, crosswind_limit_kn: 20}
      - {airport: lga, runway: "4", heading: 32, crosswind_limit_kn: 14}
      - {airport: lga, runway: "13", heading: 122, crosswind_limit_kn: 12}
      - {airport: lga, runway: "22", heading: 212, crosswind_limit_kn: 14}
      - {airport: lga, runway: "31", heading: 302, crosswind_limit_kn: 12}
    fields:
      airport: {type: label, description: jfk or lga}
      runway: {type: label, description: its name}
      heading:
        type: number
        description: the direction of take-off and landing, degrees clockwise from true north
      crosswind_limit_kn:
        type: number
        description: the most crosswind that I accept on it, knots
  jfk:
    description: Weather reports from Kennedy airport, one an hour. A few hours are absent.
    source: nyc_weather/jfk.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      wind_from:
        type: number
        description: >
          where the wind blows from, in degrees clockwise from true north: 10 to 360 in steps of
          10, 0 in a calm, None if it is variable or unknown
      wind_kn: {type: number, description: "steady wind, whole knots; None if it is missing"}
      gust_kn:
        type: number
        description: strongest gust, whole knots; None when there were no gusts
  lga:
    description: Weather reports from LaGuardia airport, one an hour. A few hours are absent.
    source: nyc_weather/lga.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      wind_from:
        type: number
        description: >
          where the wind blows from, in degrees clockwise from true north: 10 to 360 in steps of
          10, 0 in a calm, None if it is variable or unknown
      wind_kn: {type: number, description: "steady wind, whole knots"}
      gust_kn:
        type: number
        description: strongest gust, whole knots; None when there were no gusts
sample: {consecutive: 1500}
outputs:
  choices:
    description: One item for each first choice or change, in any order.
    ordered: false
    due: at
    deadline: 120
    fields:
      airport: {type: label, key: true, description: jfk or lga}
      at: {type: time, key: true, description: the time of the report that decides it}
      runway: {type: label, description: the runway now in use}
      headwind_kn:
        type: number
        tolerance: 0.01
        description: the headwind on it in that report, knots
