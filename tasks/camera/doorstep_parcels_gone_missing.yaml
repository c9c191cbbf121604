# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep an eye on the parcels on my doorstep. Only cardboard boxes are parcels: luggage, plants and
  animals are not. Compare how many there are in each frame with how many there were in the frame
  before; the first frame only sets the count. More means `delivered`. Fewer means `taken_in` if my
  front door was opened after the earlier frame and no later than this one, and `missing` if it
  wasn't. Say nothing when the count is the same. Tell me within a minute of the frame that shows
  the change.
difficulty: hard
tags: [stream-join, event-sequence]
uses_model: image
inputs:
  door_openings:
    description: >
      One item each time my front door is opened.
    source: drawn_cameras/door_openings.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was opened (UTC)"}
  frames:
    description: >
      A frame of the doorstep every half hour (a drawing).
    source: drawn_cameras/doorstep.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      frame: {type: image, description: "the door and what stands before it"}
      parcels: {type: number, hidden: true, description: "how many parcels it shows"}
sample: {consecutive: 56}
outputs:
  parcel_events:
    description: >
      One item for each change in the count, oldest first.
    deadline: 60
    due: at
    fields:
      at: {type: time, key: true, description: "the time of the frame that shows the change"}
      event: {type: label, key: true, description: "delivered, taken_in or missing"}
      parcels: {type: number, description: "by how many the count changed, always positive"}
