# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Hold me to my screen-time allowances. Add up the time that the apps of each category are on the
  screen during each calendar day (UTC). Warn me at the exact moment at which a category's total
  reaches its allowance for that day, even in the middle of using an app, and again each time the
  total reaches a further 15 minutes beyond it. Reaching a mark just as I leave the app, or just as
  the day ends, counts, and each mark gives one warning a day.

  Totals start from zero at the first item and at each midnight. If an app is open over midnight,
  the time after midnight goes to the new day and is held against the new day's allowance. Apps with
  no category, and categories with no allowance for that day, never give a warning. Time after the
  last item does not count. A warning may reach me up to a minute after its moment, but not before
  it.
difficulty: hard
tags: [table-lookup, running-aggregate]
inputs:
  apps:
    description: The category of most of my apps. Delivered whole, at the start.
    source: phone_usage/apps.csv
    sample: false
    fields:
      app: {type: label, description: the app's name}
      category: {type: label, description: its category}
  limits:
    description: Daily allowances for some of the categories. Delivered whole, at the start.
    source: phone_usage/limits.csv
    sample: false
    fields:
      category: {type: label, description: the category}
      weekday_min:
        type: number
        description: minutes a day from Monday to Friday; null for no limit
      weekend_min:
        type: number
        description: minutes a day on Saturday and Sunday; null for no limit
  foreground:
    description: >
      One item each time the app on the screen changes. That app stays on the screen until the next
      item.
    source: phone_usage/foreground.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the change happened (UTC)}
      app: {type: label, description: the app now on the screen; null when the screen went off}
sample: {consecutive: 1500}
tick: 30
outputs:
  warnings:
    description: One item for each warning, in time order.
    deadline: 60
    early: 5
    due: at
    fields:
      at: {type: time, key: true, description: the moment at which the total reached the mark}
      category: {type: label, description: the category}
      app: {type: label, description: the app whose time took it there}
      used_min: {type: number, description: "the category's total at that moment, in minutes"}
