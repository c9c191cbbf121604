# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me when my shop's camera stops seeing, and when it recovers. A frame is `covered` if at least
  95% of its pixels have a grey value below 40, and `dazzled` if at least 95% are above 215. If it
  is neither, it is `frozen` when every pixel is exactly as in the frame before it, and otherwise
  `ok` (the first frame cannot be frozen). Customers walk past the lens all day, so change the
  camera's status only when three frames in a row are of one and the same kind, different from the
  current status, and tell me on the third. The status starts as `ok`, which needs no message. A
  message must reach me within five seconds of that third frame.
difficulty: medium
tags: [debounce, signal-processing]
inputs:
  frames:
    description: >
      A thumbnail from the camera every 10 seconds.
    source: tiny_cameras/shop.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      frame: {type: image, description: "40 wide by 30 high, 8-bit grey (Pillow mode L)"}
sample: {consecutive: 120}
outputs:
  status_changes:
    description: >
      One item for each change of status, oldest first.
    deadline: 5
    due: at
    fields:
      at: {type: time, key: true, description: "the time of the third frame"}
      status: {type: label, description: "the new status: covered, dazzled, frozen or ok"}
