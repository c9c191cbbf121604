# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me where a walker is carrying their phone: in the hand, in a front or a back trouser pocket,
  in a bag, on an armband, or in a pouch round the neck. Answer for each two-second packet of its
  accelerometer, within 4 seconds. A recording is about three minutes of steady walking, and the
  phone stays in one place throughout. The six places are equally common. The practice walks are one
  person's and the scored walks another's, who may put the phone in another way round.

  The score is the F1 score of each place, averaged over the six. Only your first answer for a
  packet can be right, and a late one is wrong.
difficulty: hard
tags: [classification]
recordings:
  by: recording
  practice:
    - user1_armband
    - user1_backpocket
    - user1_bag
    - user1_frontpocket
    - user1_hand
    - user1_neckpouch
inputs:
  packets:
    description: The phone's accelerometer at 100 Hz, in packets of two seconds.
    source: {use: oxford-steps, edit: trimmed, packet: 2}
    time: {field: at}
    fields:
      at: {type: time, description: the end of the packet}
      x: {type: json, description: "200 accelerations across the screen, in m/s² with gravity"}
      y: {type: json, description: "200 accelerations up the screen"}
      z: {type: json, description: "200 accelerations out of the screen"}
      position: {type: label, hidden: true, description: where the phone is carried during this packet}
outputs:
  places:
    description: One item for each packet.
    due: at
    deadline: 4
    fields:
      at: {type: time, key: true, description: the packet's time}
      position: {type: label, description: "hand, frontpocket, backpocket, bag, armband or neckpouch"}
metric: f1
threshold: 0.86
baselines: {lazy: 0.17, solution: 0.91}
