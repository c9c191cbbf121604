# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me when someone gets into the house while we are out. An entry begins with any `open` report
  from the front, back or garage door while the alarm is in `away` mode, unless it comes at most 60
  seconds after that mode was set, which is us leaving. The entry covers the two minutes from that
  report, both ends included. Further door reports in that time are part of it and never begin
  another, whether or not it ends up being reported.

  Say nothing if the alarm is disarmed at most 45 seconds after the entry began, or if no motion is
  seen during its two minutes. Otherwise report it, with the rooms in which there was motion during
  those two minutes (even after a late disarming) and whether the alarm was disarmed within them.
  The alarm counts as disarmed until the panel first reports. A mode set in the same second as a
  door report takes effect first. If the data ends during an entry, judge it on what has arrived. I
  need the report within a minute of the entry's end, or of the data's if that comes first.
difficulty: hard
tags: [event-sequence, stream-join]
inputs:
  alarm_panel:
    description: One item each time someone sets the burglar alarm's mode.
    source: home_sensors/alarm_panel.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the mode was set (UTC)}
      mode: {type: label, description: "away, night or disarmed"}
  doors:
    description: >
      Contact sensors on five doors. A sensor sometimes repeats its state, and now and then a
      closing is lost.
    source: home_sensors/doors.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the sensor reported (UTC)}
      door: {type: label, description: "front, back, garage, fridge or freezer"}
      state: {type: label, description: open or closed}
  motion:
    description: One item each time a motion sensor sees movement, the cat's included.
    source: home_sensors/motion.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when movement was seen (UTC)}
      room: {type: label, description: the room that the sensor is in}
sample: {consecutive: 2500}
tick: 30
outputs:
  entries:
    description: One item for each reported entry, in time order.
    deadline: 60
    fields:
      at: {type: time, key: true, description: when the entry began}
      door: {type: label, description: the door whose report began it}
      rooms:
        type: json
        description: the list of rooms with motion, each once, in alphabetical order
      disarmed_late:
        type: bool
        description: true if the alarm was disarmed within the two minutes
