# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Work out which room I am in from each Wi-Fi scan, by comparing it with my survey. Faint signals
  are unreliable, so use only the routers that are at -80 dBm or stronger in the scan itself,
  whatever the survey has for them. A surveyed spot's distance from the scan is the sum, over those
  routers, of the absolute differences in dBm. Rank the spots by distance, the lower spot number
  first where equal, and let the first four vote for their rooms. The room with the most votes wins;
  among rooms that tie, the one with the best-ranked spot. My lights follow the answer, so give it
  within 5 seconds of the scan.
difficulty: medium
tags: [table-lookup, top-k]
inputs:
  survey:
    description: Scans that I made at known spots, delivered before everything else.
    source: wifi_rooms/survey.csv
    sample: false
    fields:
      spot: {type: number, description: number of the spot}
      room: {type: label, description: "bedroom, kitchen, lounge or study"}
      r1: {type: number, description: "signal of router r1, whole dBm; nearer to zero is stronger"}
      r2: {type: number, description: "signal of router r2, whole dBm; nearer to zero is stronger"}
      r3: {type: number, description: "signal of router r3, whole dBm; nearer to zero is stronger"}
      r4: {type: number, description: "signal of router r4, whole dBm; nearer to zero is stronger"}
      r5: {type: number, description: "signal of router r5, whole dBm; nearer to zero is stronger"}
      r6: {type: number, description: "signal of router r6, whole dBm; nearer to zero is stronger"}
      r7: {type: number, description: "signal of router r7, whole dBm; nearer to zero is stronger"}
  scans:
    description: >
      My phone's Wi-Fi scans at home, usually 10 seconds apart, with some longer pauses.
    source: wifi_rooms/scans.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the scan was made}
      r1: {type: number, description: "signal of router r1, whole dBm; nearer to zero is stronger"}
      r2: {type: number, description: "signal of router r2, whole dBm; nearer to zero is stronger"}
      r3: {type: number, description: "signal of router r3, whole dBm; nearer to zero is stronger"}
      r4: {type: number, description: "signal of router r4, whole dBm; nearer to zero is stronger"}
      r5: {type: number, description: "signal of router r5, whole dBm; nearer to zero is stronger"}
      r6: {type: number, description: "signal of router r6, whole dBm; nearer to zero is stronger"}
      r7: {type: number, description: "signal of router r7, whole dBm; nearer to zero is stronger"}
sample: {random: 150}
outputs:
  rooms:
    description: One item for each scan, in order.
    deadline: 5
    fields:
      at: {type: time, key: true, description: the scan's time}
      room: {type: label, description: the winning room}
      votes: {type: number, description: "its votes, 1 to 4"}
      nearest_spot:
        type: number
        description: "number of the first-ranked spot, whatever its room"
