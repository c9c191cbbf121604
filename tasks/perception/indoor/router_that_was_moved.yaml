# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Someone keeps moving the Wi-Fi routers of my flat. Tell me which one was moved, within 80 seconds,
  from the scans of my phone as I walk about. A move makes that router 5 to 10 dB stronger or weaker
  in every room, from then on. Moves are at least two minutes apart, and a router may be moved
  again. You have a survey that I made before, and a walk starts with the routers as they were then.
  I stay in a room for 20 seconds to a few minutes, and the signals also vary within a room. The
  scans are real, and the walks and moves are simulated.

  A report is right if it names the router and you emit it from the first scan after the move until
  80 seconds later. Any other report is false, and so is a second one. The score is F1: twice the
  right reports, divided by the number of moves plus the number of reports.
difficulty: easy
tags: [change-detection]
recordings: {by: walk, practice: [walk02, walk05, walk08, walk11, walk14]}
inputs:
  survey:
    description: Twenty scans from each of the four rooms.
    source: wifi_rooms/survey.csv
    sample: false
    fields:
      room: {type: label, description: "bedroom, kitchen, lounge or study"}
      r1: {type: number, description: "signal of router r1, whole dBm"}
      r2: {type: number, description: "signal of router r2, whole dBm"}
      r3: {type: number, description: "signal of router r3, whole dBm"}
      r4: {type: number, description: "signal of router r4, whole dBm"}
      r5: {type: number, description: "signal of router r5, whole dBm"}
      r6: {type: number, description: "signal of router r6, whole dBm"}
      r7: {type: number, description: "signal of router r7, whole dBm"}
  scans:
    description: One walk's scans, 10 seconds apart.
    source: perception/wifi_moved_routers/walks.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the scan was made}
      r1: {type: number, description: "signal of router r1, whole dBm"}
      r2: {type: number, description: "signal of router r2, whole dBm"}
      r3: {type: number, description: "signal of router r3, whole dBm"}
      r4: {type: number, description: "signal of router r4, whole dBm"}
      r5: {type: number, description: "signal of router r5, whole dBm"}
      r6: {type: number, description: "signal of router r6, whole dBm"}
      r7: {type: number, description: "signal of router r7, whole dBm"}
      moved:
        type: label
        hidden: true
        description: the router that was moved, at the first scan after the move; otherwise null
outputs:
  moves:
    description: One item for each move. It is due at the first scan after the move.
    ordered: false
    due: start
    early: 0
    deadline: 80
    fields:
      router: {type: label, key: true, description: r1 to r7}
      start: {type: time, hidden: true, description: the time of the first scan after the move}
threshold: 0.61
baselines: {lazy: 0.08, solution: 0.65}
