# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Raise one alarm when my pump starts failing, within 60 seconds. A pump drives water round a closed
  circuit, at about 30, 75 or 125 litres a minute. The faults are a partly closed valve before or
  after the pump, a leak, an unbalanced rotor, or too much water in the circuit. Some come at once,
  and others build up over a minute or more. The mildest change the flow by less than a litre a
  minute. The sensors also drift while all is well, the temperatures most of all.

  A recording starts with 1.5 to 10 minutes of normal running, and has one fault, which is usually
  put right about seven minutes later. The experimenters noted when they began to cause it. An alarm
  counts at the moment you emit it. The first in the 60 seconds from then is right, and every other
  is false. The score is F1: twice the right alarms, divided by the number of faults plus the number
  of alarms.
difficulty: easy
tags: [anomaly-detection]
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
    - other/1
    - other/2
    - other/5
    - other/7
    - other/9
    - other/10
inputs:
  readings:
    description: The sensors, about once a second. A few recordings have a gap of up to four minutes.
    source: {use: skab, min_lead: 90}
    where:
      fault: [inlet_valve, outlet_valve, leak, imbalance, added_water]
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
  alarms:
    description: One item, such as an empty dict. It is due when the fault begins.
    due: began
    early: 0
    deadline: 60
    fields:
      began:
        type: time
        hidden: true
        description: the time of the first reading with the fault, when the alarm is due
threshold: 0.69
baselines: {lazy: 0.16, solution: 0.73}
