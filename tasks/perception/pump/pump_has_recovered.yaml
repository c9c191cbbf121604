# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  My pump has a fault, and someone is on the way to put it right. Give me the all-clear when it is
  back to normal. A pump drives water round a closed circuit, at about 30, 75 or 125 litres a
  minute. The faults are a partly closed valve before or after the pump, a leak, an unbalanced
  rotor, or too much water in the circuit. The mildest change the flow by less than a litre a
  minute. You start watching during the fault, so you have not seen this pump run normally.

  The repair ends 1.5 to 9 minutes into the recording. It is either made at once, or gradually over
  a minute or more. The experimenters noted when the fault was wholly gone. An all-clear counts at
  the moment you emit it. The first from 30 seconds before that time until 30 seconds after it is
  right, and every other is false. The score is F1: twice the right all-clears, divided by the
  number of repairs plus the number of all-clears.
difficulty: hard
tags: [change-detection]
recordings:
  by: recording
  practice:
    - valve1/0
    - valve1/2
    - valve1/4
    - valve1/6
    - valve1/8
    - valve1/10
    - valve1/12
    - valve1/14
    - valve2/0
    - valve2/2
    - other/2
    - other/5
    - other/7
    - other/9
    - other/10
inputs:
  readings:
    description: The sensors, about once a second. A few recordings have a gap of up to four minutes.
    source: {use: skab, min_lead: 30, before: repair}
    where:
      recording: [valve1/0, valve1/1, valve1/2, valve1/3, valve1/4, valve1/5, valve1/6, valve1/7,
        valve1/8, valve1/9, valve1/10, valve1/11, valve1/12, valve1/13, valve1/14, valve1/15,
        valve2/0, valve2/1, valve2/2, valve2/3, other/2, other/3, other/5, other/6, other/7,
        other/8, other/9, other/10, other/11]
    time: {field: at}
    fields:
      at: {type: time, description: "when they were read, on a clock that starts with the recording"}
      vibration_1: {type: number, description: "RMS of one accelerometer on the pump, in g"}
      vibration_2: {type: number, description: "RMS of a second accelerometer, in g"}
      current: {type: number, description: "the motor's current, in A"}
      pressure: {type: number, description: "the pressure after the pump, in bar"}
      motor_temperature: {type: number, description: "the motor body's temperature, in °C"}
      water_temperature: {type: number, description: "the water's temperature, in °C"}
      voltage: {type: number, description: "the motor's voltage, in V"}
      flow: {type: number, description: "litres a minute, in steps of about 1"}
      anomaly:
        type: bool
        hidden: true
        description: true while the fault is present, as the experimenters noted it
outputs:
  all_clear:
    description: One item, such as an empty dict. It is due when the fault is wholly gone.
    due: ended
    early: 30
    deadline: 30
    fields:
      ended:
        type: time
        hidden: true
        description: the time of the last reading with the fault, when the all-clear is due
threshold: 0.88
baselines: {lazy: 0.35, solution: 0.93}
