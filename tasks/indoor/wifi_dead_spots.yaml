# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Help me find the Wi-Fi dead spots in my flat. Report every scan in which even the strongest of the
  seven routers is weaker than -56 dBm (-56 itself will do), with that router and its signal. If
  several are equally strong, name the lowest-numbered. Tell me within 5 seconds of the scan, while
  I am still standing there.
difficulty: easy
tags: [filter]
inputs:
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
sample: {consecutive: 500}
outputs:
  dead_spots:
    description: One item for each such scan, in order.
    deadline: 5
    fields:
      at: {type: time, key: true, description: the scan's time}
      router: {type: label, description: "the strongest router, r1 to r7"}
      dbm: {type: number, description: "its signal, dBm"}
