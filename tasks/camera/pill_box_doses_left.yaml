# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My father sends me a photo of his weekly pill box at bedtime. Tell me whenever the compartment for
  that day of the week still has pills in it, and how many. The other days' compartments don't
  matter. He has two boxes, and one starts its week on Sunday, so go by the labels. Let me know
  within five minutes of the photo, so that I can ring him before he is asleep.
difficulty: easy
tags: [filter]
uses_model: image
inputs:
  photos:
    description: >
      Pictures (drawings) of the open pill box from above, at most one a day.
    source: drawn_cameras/pill_box.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      weekday: {type: label, description: "the day it was taken, Monday to Sunday"}
      photo: {type: image, description: "seven labelled compartments"}
      pills_today: {type: number, hidden: true, description: "pills in that day's compartment"}
sample: {random: 32}
outputs:
  missed:
    description: >
      One item for each photo with pills left for its day, oldest first.
    deadline: 300
    due: at
    fields:
      at: {type: time, key: true, description: "the photo's time"}
      pills: {type: number, description: "how many are in that day's compartment"}
