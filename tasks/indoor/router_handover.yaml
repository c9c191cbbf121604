# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My phone should move to a better router without flitting between them. It starts on the strongest
  router of the first scan, which is not a handover. From then on, hand over at the third scan in a
  row in which one and the same other router is the strongest and is at least 6 dB stronger than the
  router I am on. Where routers are equally strong, the lowest-numbered counts as the strongest.
  Pauses between scans make no difference, and after a handover the counting starts afresh. Hand
  over within 2 seconds of that third scan.
difficulty: medium
tags: [debounce]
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
sample: {consecutive: 600}
outputs:
  handovers:
    description: One item for each handover, in order.
    deadline: 2
    fields:
      at: {type: time, key: true, description: time of the scan that brings it about}
      old: {type: label, description: "the router I leave, r1 to r7"}
      new: {type: label, description: the router I move to}
      gain_db: {type: number, description: "how much stronger the new one is in that scan, dB"}
