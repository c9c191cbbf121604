# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me within 3 seconds when a walker's phone moves to another place. It is carried in the hand,
  in a front or a back trouser pocket, in a bag, on an armband, or in a pouch round the neck. You
  get only the magnitude of its acceleration, so you cannot see its tilt.

  A recording is about four minutes of steady walking, spliced from pieces of one person's real
  walks. A piece lasts 5 to 15 seconds, and is cut at a step. So a move takes no time, and there is
  no handling to see. At more than half of the splices the phone stays in the same place, and those
  are not moves. The practice walks are one person's, and the scored walks another's.

  A report counts at the moment you emit it. The first in the 3 seconds from a move is right, and
  every other is false. The score is F1: twice the right reports, divided by the number of moves
  plus the number of reports.
difficulty: easy
tags: [change-detection]
recordings:
  by: recording
  practice:
    - user1_1
    - user1_2
    - user1_3
    - user1_4
inputs:
  packets:
    description: The phone's accelerometer at 100 Hz, in packets of half a second.
    source: {use: oxford-steps, edit: moves, packet: 0.5}
    time: {field: at}
    fields:
      at: {type: time, description: the end of the packet}
      magnitude: {type: json, description: "50 magnitudes of the acceleration, in m/s² with gravity"}
      event_at:
        type: time
        hidden: true
        description: when the phone changes place, if it does in this packet; otherwise null
outputs:
  moves:
    description: One item for each move, such as an empty dict. It is due when the phone moves.
    due: at
    early: 0
    deadline: 3
    fields:
      at: {type: time, hidden: true, description: when the phone changes place}
threshold: 0.71
baselines: {lazy: 0.18, solution: 0.75}
