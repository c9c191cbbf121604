# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Turn my driveway camera's short videos into a log of who came and went. Frames at most 5 seconds
  apart belong to one video, and each video shows one vehicle. It is `arriving` if it moves towards
  the house during the video and `leaving` if it moves away. People often reverse, so the way it
  faces tells you nothing. Leave out videos in which the vehicle stands still (the cat sets the
  camera off too) and videos of only one frame. Say whether it is a `car`, a `van` or a `bicycle`,
  and the colour of its paint: `red`, `blue`, `yellow`, `white` or `green`.
difficulty: medium
tags: [gap-window, retrospective]
uses_model: image
inputs:
  frames:
    description: >
      Video frames (drawings) from a fixed camera that records up to three, a second apart, when
      something moves. The house is on the left.
    source: drawn_cameras/driveway.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      frame: {type: image, description: "the driveway from the side"}
      vehicle: {type: label, hidden: true, description: "car, van or bicycle"}
      colour: {type: label, hidden: true, description: "its paint"}
      x: {type: number, hidden: true, description: "its middle, in pixels from the left"}
sample: {consecutive: 54}
outputs:
  log:
    description: >
      One item for each video of a moving vehicle, oldest first.
    fields:
      start:
        type: time
        key: true
        description: "the time of the first frame received of that video"
      direction: {type: label, key: true, description: "arriving or leaving"}
      vehicle: {type: label, description: "car, van or bicycle"}
      colour: {type: label, description: "red, blue, yellow, white or green"}
