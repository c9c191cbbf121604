# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Each time I stop walking, tell me within 3 seconds exactly how many steps I took since I last
  stood still. To save its battery, my phone reads its accelerometer only every 0.4 seconds, with no
  filter. It stays in one place for a recording: in the hand, in a front or a back trouser pocket,
  in a bag, on an armband, or in a pouch round the neck.

  A recording is a real walk, at a little under two steps a second, cut midway between steps into
  bouts of 5 to 24 steps. Before and after each bout come 4 to 8 seconds of simulated standing. A
  separate device counted the true steps, of both feet. The practice walks are one person's, and the
  scored walks another's.

  A count is right if it is exact, and is the first that you emit in the 3 seconds from the end of
  its bout. The score is F1: twice the right counts, divided by the number of bouts plus the number
  of counts.
difficulty: hard
tags: [counting]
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
    description: The phone's accelerometer at 2.5 Hz, in packets of 0.8 seconds.
    source: {use: oxford-steps, edit: pauses, packet: 0.8, every: 40}
    time: {field: at}
    fields:
      at: {type: time, description: the end of the packet}
      x: {type: json, description: "2 accelerations across the screen, in m/s² with gravity"}
      y: {type: json, description: "2 accelerations up the screen"}
      z: {type: json, description: "2 accelerations out of the screen"}
      event_at:
        type: time
        hidden: true
        description: when a bout ends, if one does in this packet; otherwise null
      steps: {type: number, hidden: true, description: the true running count of steps}
      algorithm_steps:
        type: number
        hidden: true
        description: the running count by the algorithm of the data set's authors, which is not the truth
      phone_steps:
        type: number
        hidden: true
        description: the phone's own running count, which is not the truth, and may stay at 0
outputs:
  bouts:
    description: One item for each bout. It is due when the bout ends.
    due: ended
    early: 0
    deadline: 3
    fields:
      ended: {type: time, hidden: true, description: when the bout ends}
      steps: {type: number, key: true, description: the steps in the bout}
threshold: 0.78
baselines: {lazy: 0.04, published: 0.94, solution: 0.83}
