# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I size storm drains and need Newark's rain split into separate spells. A wet hour is a report
  with any precipitation. A wet hour belongs to the same spell as the previous wet hour if it
  comes at most 6 hours after it, whether the hours between were dry or absent. Leave out spells
  of a single wet hour. For the others give me the first and last wet hour, the total, and the
  hour with the most rain (the earliest, if several tie). Report a spell that is still going
  when the data ends as it stands.
difficulty: medium
tags: [gap-window, retrospective]
inputs:
  reports:
    description: Weather reports from Newark airport, one an hour. A few hours are absent.
    source: nyc_weather/ewr.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: "the hour of the report, UTC"}
      precip_in: {type: number, description: "precipitation in the hour, inches"}
sample: {consecutive: 2000}
outputs:
  spells:
    description: One item for each spell, in time order.
    fields:
      start: {type: time, key: true, description: its first wet hour}
      end: {type: time, description: its last wet hour}
      total_in: {type: number, tolerance: 0.001, description: "total precipitation, inches"}
      peak_at: {type: time, description: its wettest hour}
