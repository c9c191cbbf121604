# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For each calendar day (UTC), give me the three apps that were on my screen longest. Split a
  stretch that runs over midnight between its two days. Add up each app's time for the day, then
  round the total down to whole minutes and rank on that, with ties in alphabetical order. An app
  with less than a minute is not listed, so a day can have fewer than three, or none. Include the
  partial first and last days. Time before the first item and after the last counts for no app. A
  day's list can wait until I next use the phone: it is due at the first item of a later day, and I
  want it within five minutes of that. The last day's is due when the data ends.
difficulty: medium
tags: [top-k, time-window]
inputs:
  foreground:
    description: >
      One item each time the app on the screen changes. That app stays on the screen until the next
      item.
    source: phone_usage/foreground.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the change happened (UTC)}
      app: {type: label, description: the app now on the screen; null when the screen went off}
sample: {consecutive: 1800}
outputs:
  top_apps:
    description: One item for each listed app, by day and then by rank.
    deadline: 300
    fields:
      day: {type: label, key: true, description: "the date, as YYYY-MM-DD"}
      rank: {type: number, key: true, description: "1, 2 or 3"}
      app: {type: label, description: the app}
      minutes: {type: number, description: its whole minutes on the screen that day}
