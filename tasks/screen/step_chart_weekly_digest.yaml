# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My fitness app has no export, so I take a screenshot of its weekly step chart. From each one, tell
  me the day on which I walked most and on how many days the bar rises above the dashed goal line.
  The orange bar is only the one I last tapped, and counts like any other. I'd like the answer
  within ten minutes of taking the screenshot.
difficulty: easy
tags: [transform]
uses_model: image
inputs:
  screenshots:
    description: >
      Phone screenshots (drawings), at most one a week.
    source: drawn_screens/step_charts.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      screenshot:
        type: image
        description: "a bar chart of steps, Monday to Sunday; one bar is clearly the tallest"
      best_day: {type: label, hidden: true, description: "the day of the tallest bar"}
      days_over_goal: {type: number, hidden: true, description: "bars above the goal line"}
sample: {random: 24}
outputs:
  weeks:
    description: >
      One item for each screenshot, oldest first.
    due: at
    deadline: 600
    fields:
      at: {type: time, key: true, description: "the screenshot's time"}
      best_day: {type: label, description: "Mon, Tue, Wed, Thu, Fri, Sat or Sun"}
      days_over_goal: {type: number, description: "from 0 to 7"}
