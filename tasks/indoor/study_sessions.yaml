# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep a log of my sessions in the study. Only sightings in the study count, and they belong to one
  session as long as no more than 2 minutes pass from one to the next, wherever I was in between.
  Log each session that has at least 4 sightings, including one that is still going when the data
  ends. Once 2 minutes have passed since a session's last sighting, have it in the log within
  another minute, even if my phone has gone quiet.
difficulty: easy
tags: [gap-window, filter]
inputs:
  presence:
    description: >
      Which room my phone finds me in, usually every 10 seconds, with some longer pauses.
    source: wifi_rooms/scans.csv
    time: {field: at}
    fields:
      at: {type: time, description: when it looked}
      room: {type: label, description: "bedroom, kitchen, lounge or study"}
sample: {consecutive: 900}
tick: 30
outputs:
  sessions:
    description: One item for each session, in order.
    due: over_at
    deadline: 60
    fields:
      start: {type: time, key: true, description: its first sighting}
      end: {type: time, description: its last sighting}
      sightings: {type: number, description: how many sightings in the study it has}
      over_at: {type: time, hidden: true, description: 2 minutes after its last sighting}
