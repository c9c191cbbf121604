# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Turn each of my watch's samples into two tilt angles in degrees, taking the measured acceleration
  as it is, with no smoothing. Pitch is the angle between the acceleration and the watch's y-z
  plane, from -90 to 90, positive when ax is. Roll is the direction of the acceleration within that
  plane, atan2(ay, az): 0 along +z, 90 along +y, -90 along -y, and 180 (never -180) along -z. The
  angles move a figure on my screen, which may lag a sample by a quarter of a second at most.
difficulty: easy
tags: [transform]
inputs:
  wrist:
    description: >
      My watch during shoulder exercises: 50 samples a second, and none while I rest.
    source: wrist_exercises/session.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the sample was taken}
      ax:
        type: number
        description: "acceleration along the watch's x axis, gravity included, whole milli-g"
      ay:
        type: number
        description: "acceleration along the watch's y axis, gravity included, whole milli-g"
      az:
        type: number
        description: "acceleration along the watch's z axis, gravity included, whole milli-g"
sample: {consecutive: 300}
outputs:
  tilt:
    description: One item for each sample, in order.
    deadline: 0.25
    fields:
      at: {type: time, key: true, description: the sample's time}
      pitch: {type: number, tolerance: 0.01, description: degrees}
      roll: {type: number, tolerance: 0.01, description: degrees}
