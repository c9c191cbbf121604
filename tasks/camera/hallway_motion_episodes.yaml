# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  List the episodes of movement in my hallway. Compare each frame with the frame received before it,
  however long ago that was; the first frame shows no movement. Leave out the top 8 rows of pixels,
  where the camera prints its clock. A pixel has changed when its grey value differs by more than
  20, up or down. A frame shows movement when at least 24 pixels have changed, but no more than half
  of those compared: more than that is only the light being switched. Frames with movement belong to
  one episode as long as each comes at most 4 seconds after the previous one with movement. A single
  frame can be an episode, and one still going at the end is reported as it stands. An episode is
  over once those 4 seconds have passed without movement; tell me within five seconds of that.
difficulty: medium
tags: [gap-window, signal-processing]
inputs:
  frames:
    description: >
      Video from the hallway camera at one frame a second. Now and then a frame is lost.
    source: tiny_cameras/hallway.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      frame: {type: image, description: "64 wide by 48 high, 8-bit grey (Pillow mode L)"}
sample: {consecutive: 100}
tick: 1
outputs:
  episodes:
    description: >
      One item for each episode, oldest first.
    deadline: 5
    fields:
      start: {type: time, key: true, description: "the time of its first frame with movement"}
      end: {type: time, description: "the time of its last frame with movement"}
      peak_pixels:
        type: number
        description: "the most changed pixels in any of its frames with movement"
