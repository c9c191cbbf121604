# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me when someone comes into the empty office, and when the last person leaves, within 3
  minutes. You have only a light sensor in the room. It sees both the lamps and the daylight, and
  people do not always switch the lamps off when they go out. The office is small, heated and has a
  window, and it is February. A recording lasts 8 to 32 hours, and may start at any hour of a
  working day or a weekend. Its clock always starts at midnight, so it does not tell the time of
  day. The room may be occupied at the start, which is not an arrival.

  The study's authors recorded for each minute whether anyone was in. An absence of under 5 minutes
  is neither a departure nor an arrival, but a visit of any length counts. A working day has two to
  a dozen changes. A report counts at the moment you emit it. The first report of the right kind in
  the 3 minutes from a change is right, and every other is false. The score is F1: twice the right
  reports, divided by the number of changes plus the number of reports.
difficulty: hard
tags: [event-detection]
recordings:
  by: recording
  practice:
    - datatest/1
    - datatest/2
    - datatraining/1
    - datatraining/2
    - datatraining/3
    - datatraining/4
    - datatraining/5
    - datatraining/6
    - datatraining/7
    - datatraining/8
    - datatraining/9
inputs:
  readings:
    description: One reading a minute.
    source: {use: occupancy, hours: 16}
    time: {field: at}
    fields:
      at: {type: time, description: "when it was read, on a clock that starts with the recording"}
      light: {type: number, description: "lux"}
      occupied:
        type: bool
        hidden: true
        description: true if anyone is in the office at this reading. An absence of under 5 minutes is no departure
outputs:
  changes:
    description: One item for each arrival or departure. It is due when that happens.
    due: at
    early: 0
    deadline: 180
    fields:
      at:
        type: time
        hidden: true
        description: the time of the first reading after the arrival or departure
      occupied: {type: bool, key: true, description: "true for an arrival, false for a departure"}
threshold: 0.79
baselines: {lazy: 0, solution: 0.83}
