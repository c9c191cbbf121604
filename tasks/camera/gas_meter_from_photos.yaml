# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I photograph my gas meter instead of writing it down. Give me the reading in each photo in whole
  cubic metres: the five digits on black, ignoring the decimals on red (don't round up). If my
  finger hides one of those five digits, skip the photo rather than guess; a finger over the red
  ones doesn't matter.
difficulty: easy
tags: [transform, filter, retrospective]
uses_model: image
inputs:
  photos:
    description: >
      Pictures (drawings) of the meter, at most one a day.
    source: drawn_cameras/gas_meter.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      photo: {type: image, description: "the meter's face"}
      reading:
        type: number
        hidden: true
        description: "whole cubic metres; null when a digit is hidden"
sample: {random: 28}
outputs:
  readings:
    description: >
      One item for each photo that can be read, oldest first.
    fields:
      at: {type: time, key: true, description: "the photo's time"}
      cubic_metres: {type: number, description: "the reading, a whole number"}
