# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Remind me when washed laundry is left in the machine. The machine is idle at first, and a wash
  starts at a reading above 50 W. It pauses to soak, so a wash is over only once three readings in a
  row are below 5 W, and its finishing time is that of the first of the three. The machine is then
  idle again. Skip failed readings as if they had never come.

  The reminder is due 45 minutes after the finishing time. Drop it if the door is opened, or another
  wash starts, at any moment from the finishing time to the due time, both included. The door has no
  other effect. If the third low reading comes only after the due time, I still want the reminder,
  with that same due time. The clock runs on for two hours after the last item, so the last finished
  wash can still get its reminder; a wash that has not had its three low readings by then gets none.
  Send the reminder at its due time, or at the third low reading if that is later: not before, and
  at most five minutes after.
difficulty: hard
tags: [event-sequence, silence, debounce]
inputs:
  washer_power:
    description: >
      The washing machine's smart plug. It reports every two minutes around a wash and rarely
      otherwise.
    source: home_sensors/washer_power.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the reading was taken (UTC)}
      watts: {type: number, description: "power drawn, in watts; null when the reading failed"}
  washer_door:
    description: One item each time the washing machine's door is opened.
    source: home_sensors/washer_door.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the door was opened (UTC)}
sample: {consecutive: 1800}
run_on: 7200
tick: 120
outputs:
  reminders:
    description: One item for each reminder, in time order.
    deadline: 300
    early: 5
    fields:
      started_at: {type: time, description: the reading at which the wash started}
      finished_at: {type: time, key: true, description: the wash's finishing time}
      remind_at: {type: time, description: when the reminder is due}
