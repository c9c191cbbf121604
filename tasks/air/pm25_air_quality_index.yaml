# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Turn each day's PM2.5 into an air quality index for our school's notice board, using my table
  of bands. First cut the concentration down to one decimal place, without rounding, so that
  9.09 becomes 9.0. Find the band that holds that figure, both ends included; there always is
  one. The index lies on the straight line from the band's lowest index, at its lowest
  concentration, to its highest index, at its highest. Round it to the nearest whole number.
  Don't post anything for a day with fewer than 21 observations. A notice should be up within an
  hour of the day's value arriving.
difficulty: medium
tags: [table-lookup, transform]
inputs:
  bands:
    description: The bands of the index, delivered before any reading.
    sample: false
    items:
      - {category: good, pm25_low: 0.0, pm25_high: 9.0, index_low: 0, index_high: 50}
      - {category: moderate, pm25_low: 9.1, pm25_high: 35.4, index_low: 51, index_high: 100}
      - {category: sensitive groups, pm25_low: 35.5, pm25_high: 55.4, index_low: 101, index_high: 150}
      - {category: unhealthy, pm25_low: 55.5, pm25_high: 125.4, index_low: 151, index_high: 200}
    fields:
      category: {type: label, description: the band's name}
      pm25_low: {type: number, description: "its lowest concentration, µg/m³"}
      pm25_high: {type: number, description: "its highest concentration, µg/m³"}
      index_low: {type: number, description: its lowest index}
      index_high: {type: number, description: its highest index}
  continuous:
    description: >
      Daily means of fine particles (PM2.5) from the continuous monitor in Durham, North
      Carolina. A few days are absent.
    source: durham_pm25/continuous.csv
    time: {field: day}
    fields:
      day: {type: time, description: "the date, as its midnight"}
      pm25: {type: number, description: "the daily mean, µg/m³"}
      observations:
        type: number
        description: how many hourly values are behind the mean, up to 24
sample: {consecutive: 180}
outputs:
  notices:
    description: One item for each day with enough observations, in time order.
    deadline: 3600
    fields:
      day: {type: time, key: true, description: the day}
      index: {type: number, description: "the air quality index, a whole number"}
      category: {type: label, description: "the name of its band, as in the table"}
