# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me how full a meeting room is at each reading of its air sensor, within six minutes of the
  reading: empty, few (1 or 2 people), some (3 to 5) or many (6 to 10). Meetings last 15 to 80
  minutes, and may follow one another at once. People come a little late and leave a little early.

  The room is simulated. A seated adult breathes out about 0.0047 litres of CO2 a second, and people
  differ by a quarter or so. The ventilation changes the air 0.8 to 3.5 times an hour, depending on
  the room, and in some rooms up to twice as fast when CO2 is high. An open door lets in air from
  the corridor, and people sometimes open a window, which has no sensor. Outdoor air has about 430
  ppm. The sensor is on a wall, lags by a few minutes, and may be off by some tens of ppm.

  The score is the F1 score of each of the four answers, averaged over them. Only your first answer
  for a reading can be right, and a late one is wrong.
difficulty: medium
tags: [classification]
recordings:
  by: room
  practice:
    - room01
    - room02
    - room03
    - room04
    - room05
    - room06
    - room07
    - room08
    - room09
    - room10
inputs:
  readings:
    description: >
      Two days of one room, every 2 minutes from 08:00 to 18:58. The room is empty overnight.
    source: perception/meeting_rooms/air.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when it was read}
      co2: {type: number, description: ppm}
      celsius: {type: number, description: air temperature}
      door_open: {type: bool, description: whether the door is open}
      volume: {type: number, description: "the room's volume, in m³"}
      crowd: {type: label, hidden: true, description: the true size of the crowd at this reading}
outputs:
  crowds:
    description: One item for each reading.
    due: at
    deadline: 360
    fields:
      at: {type: time, key: true, description: the reading's time}
      crowd: {type: label, description: "empty, few, some or many"}
metric: f1
threshold: 0.76
baselines: {lazy: 0.29, solution: 0.8}
