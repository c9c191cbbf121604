# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me which room of the flat a visitor is in at each Wi-Fi scan of their phone, within 20
  seconds of the scan. You have a survey that I made with my own phone, with all seven routers on.
  During a visit only two routers are on, and the visitor's phone reads every router stronger or
  weaker than mine by one fixed amount, of up to 6 dB. People stay in a room for 20 seconds to a few
  minutes.

  The score is the F1 score of each room, averaged over the four rooms. Only your first answer for
  a scan can be right, and a late one is wrong.
difficulty: easy
tags: [classification, calibration]
recordings: {by: walk, practice: [walk02, walk05, walk08, walk11]}
inputs:
  survey:
    description: Twenty scans from each room, made with my own phone.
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
    description: The visitor's scans, 10 seconds apart.
    source: perception/wifi_walks/walks.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the scan was made}
      r1: {type: number, description: "signal of router r1, whole dBm; null if it is off"}
      r2: {type: number, description: "signal of router r2, whole dBm; null if it is off"}
      r3: {type: number, description: "signal of router r3, whole dBm; null if it is off"}
      r4: {type: number, description: "signal of router r4, whole dBm; null if it is off"}
      r5: {type: number, description: "signal of router r5, whole dBm; null if it is off"}
      r6: {type: number, description: "signal of router r6, whole dBm; null if it is off"}
      r7: {type: number, description: "signal of router r7, whole dBm; null if it is off"}
      room: {type: label, hidden: true, description: the room in which this scan was taken}
run_on: 10
outputs:
  rooms:
    description: One item for each scan.
    due: at
    deadline: 20
    fields:
      at: {type: time, key: true, description: the scan's time}
      room: {type: label, description: "bedroom, kitchen, lounge or study"}
metric: f1
threshold: 0.8
baselines: {lazy: 0.26, solution: 0.84}
