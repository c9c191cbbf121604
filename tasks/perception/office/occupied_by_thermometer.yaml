# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  My office has only a thermometer. Tell me for each minute whether anyone was in the room, within
  10 minutes. The office is small, heated and has a window, and it is February. A recording lasts 8
  to 32 hours, and may start at any hour of a working day or a weekend. Its clock always starts at
  midnight, so it does not tell the time of day. The sun can warm the room while it is empty. It is
  occupied for about a fifth of the time, as the study's authors recorded it.

  The score is the mean of two F1 scores, for the occupied minutes and for the empty ones. Only your
  first answer for a minute can be right, and a late one is wrong.
difficulty: easy
tags: [classification]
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
      temperature: {type: number, description: "°C"}
      occupied: {type: bool, hidden: true, description: true if anyone is in the office at this reading}
outputs:
  states:
    description: One item for each reading.
    due: at
    deadline: 600
    fields:
      at: {type: time, key: true, description: the reading's time}
      occupied: {type: bool, description: whether anyone was in}
metric: f1
threshold: 0.8
baselines: {lazy: 0.47, solution: 0.84}
