# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I keep getting up to fetch things. Show me each time I was settled in a room, went to just one
  other room, and came straight back. A stay is an unbroken run of sightings in one room, however
  long the pauses between them, and I was settled if the stay I left had at least 4 sightings. It
  only counts if I was back quickly: at most 60 seconds from the last sighting of the stay I left to
  my first sighting back there. One sighting is enough for being in the other room, and for being
  back. Trips may share stays: the stay I come back to can be the one I leave next. Show me a trip
  within 5 seconds of my first sighting back.
difficulty: medium
tags: [event-sequence]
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
outputs:
  trips:
    description: One item for each such trip, in order.
    deadline: 5
    fields:
      back_at: {type: time, key: true, description: my first sighting back in the room}
      room: {type: label, description: the room I left and came back to}
      went_to: {type: label, description: the other room}
      away_s:
        type: number
        description: seconds from my last sighting before leaving to my first one back
