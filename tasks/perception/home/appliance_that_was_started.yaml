# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  From my home's one electricity meter, tell me whenever someone starts the kettle, toaster,
  microwave, oven or washer, and which it is, within five minutes. The meter is simulated. Each home
  has its own models, and several things are often on at once.

  The kettle draws 1.7 to 3 kW until it boils, in about one to six minutes. The toaster draws 0.75
  to 1.5 kW for up to four minutes. The microwave draws 1 to 1.6 kW, partly reactive, for up to six
  minutes, and pulses on a low setting. The oven has a small fan, and heats at 1.9 to 3 kW for six
  minutes or more, and then in bursts for up to an hour. The washer turns its drum in short bursts
  for about an hour, and heats its water at about 2 kW from a minute or two after its start. A burst
  or a pulse is not a new start. Do not report anything else: the iron and the hob, which heat at 1
  to 2.4 kW and then in bursts, the hair dryer, the vacuum cleaner, the fridge, the freezer, lights
  or electronics.

  A report is right if it names the appliance and you emit it from the reading in which the
  appliance started until five minutes later. Any other report is false, and so is a second one. The
  score is F1: twice the right reports, divided by the number of starts plus the number of reports.
difficulty: easy
tags: [event-detection, classification]
recordings: {by: home, practice: [home01, home02, home03, home04, home05, home06, home07, home08]}
inputs:
  readings:
    description: Eight hours of the whole home's load, as the mean of each 10 seconds.
    source: perception/house_meters/meters.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: the end of the 10 seconds}
      watts: {type: number, description: real power}
      var:
        type: number
        description: reactive power, which is positive for motors and zero for heaters
      started:
        type: label
        hidden: true
        description: the appliance that starts in this reading; otherwise null
outputs:
  starts:
    description: One item for each start. It is due at the reading in which the appliance started.
    ordered: false
    due: start
    early: 0
    deadline: 300
    fields:
      appliance: {type: label, key: true, description: "kettle, toaster, microwave, oven or washer"}
      start: {type: time, hidden: true, description: the time of the reading in which the appliance started}
threshold: 0.72
baselines: {lazy: 0.05, solution: 0.76}
