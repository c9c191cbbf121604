# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me each time that my courier stops to deliver, within 75 seconds of their coming to a halt. A
  delivery is standing still for one to five minutes. They go on foot through a city, at about 1.3
  m/s, and turn corners or turn back. They also wait at crossings for up to 40 seconds, and
  sometimes move at only 0.3 to 0.7 m/s for minutes. Neither is a delivery.

  The fixes are simulated, for a phone in a pocket. Their error is usually 3 to 15 metres, and
  wanders over a minute or so, even while the courier stands. It is worse among tall buildings,
  where a reflection can also throw a few fixes off by up to 60 metres.

  A notice is right if you emit it from the first fix of a delivery until 75 seconds later. Any
  other notice is false, and so is a second one. The score is F1: twice the right notices, divided
  by the number of deliveries plus the number of notices.
difficulty: easy
tags: [event-detection]
recordings:
  by: courier
  practice:
    - courier01
    - courier02
    - courier03
    - courier04
    - courier05
    - courier06
inputs:
  fixes:
    description: Three hours of GPS fixes, 5 seconds apart.
    source: perception/courier_rounds/fixes.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the fix was due}
      lat: {type: number, description: degrees north; null if there was no fix}
      lon: {type: number, description: degrees east; null if there was no fix}
      accuracy:
        type: number
        description: the phone's rough estimate of its error, in metres; null if there was no fix
      standing_for:
        type: number
        hidden: true
        description: the seconds spent standing so far, at a delivery or a crossing; 5 at the first fix, and 0 if moving
      stop_begins: {type: bool, hidden: true, description: true at the first fix of a delivery}
outputs:
  stops:
    description: >
      One item for each delivery, such as an empty dict. It is due at the delivery's first fix.
    ordered: false
    due: start
    early: 0
    deadline: 75
    fields:
      start: {type: time, hidden: true, description: the time of the delivery's first fix}
threshold: 0.8
baselines: {lazy: 0.28, solution: 0.85}
