# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I want to chart how my seedlings grow. For each picture of the tray, tell me what percentage of
  all its pixels are leaf. A pixel is leaf when its green value is more than 20 above its red value
  and also more than 20 above its blue value. Skip the pictures taken in the dark: those in which no
  red, green or blue value anywhere is above 50.
difficulty: easy
tags: [transform, filter, retrospective]
inputs:
  frames:
    description: >
      A time-lapse of a seed tray from above, with hours or days between pictures.
    source: tiny_cameras/seedlings.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      frame: {type: image, description: "40 wide by 30 high, 8 bits a channel (Pillow mode RGB)"}
sample: {random: 80}
outputs:
  growth:
    description: >
      One item for each picture that is not dark, oldest first.
    fields:
      at: {type: time, key: true, description: "the picture's time"}
      leaf_percent: {type: number, tolerance: 0.01, description: "from 0 to 100, not rounded"}
