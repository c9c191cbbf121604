# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My garage lamp isn't smart, but the camera can see it shine. Look at two patches, both in rows 8
  to 15: the wall under the lamp (columns 4 to 19) and the window (columns 28 to 43), counting from
  0 at the top left, ends included. Daylight brightens the wall too, so the lamp's glow is the
  wall's mean grey value less a quarter of the window's. The lamp counts as off to begin with, comes
  on at a frame with a glow of 60 or more, and stays on until a frame with a glow of 40 or less. Log
  every switch, with the glow. Also remind me at the first frame at which the lamp is on and at
  least 10 minutes have passed both since the frame at which it came on and since the latest
  movement, if there has been any. Movement at the very time of a frame comes before that frame.
  After a reminder, send no other until there has been new movement or the lamp has come on anew;
  the same rule then applies again. Send each switch and each reminder at its frame, or within a
  minute after it.
difficulty: hard
tags: [stream-join, debounce, several-outputs]
inputs:
  motion:
    description: >
      One item each time the garage's motion sensor sees movement.
    source: tiny_cameras/garage_motion.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it saw movement (UTC)"}
  frames:
    description: >
      A frame from the garage camera every 2 minutes.
    source: tiny_cameras/garage.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      frame: {type: image, description: "48 wide by 32 high, 8-bit grey (Pillow mode L)"}
sample: {consecutive: 125}
outputs:
  switches:
    description: >
      One item each time the lamp comes on or goes off, oldest first.
    deadline: 60
    due: at
    fields:
      at: {type: time, key: true, description: "the time of the frame that shows it"}
      lamp: {type: label, description: "on or off"}
      glow: {type: number, tolerance: 0.001, description: "that frame's glow, in grey values"}
  reminders:
    description: >
      One item for each reminder, oldest first.
    deadline: 60
    early: 5
    due: at
    fields:
      at: {type: time, key: true, description: "the time of the frame"}
      idle_since:
        type: time
        description: "the later of the lamp's coming on and the latest movement"
