# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me when a patient goes on to a different shoulder exercise, so that their smartwatch can
  start a new count. There are seven exercises: pendulum, abduction, forward elevation, internal
  rotation, external rotation, trapezius extension and upright row. You get no examples of them. The
  watch is on the arm that is working. A session is real recordings, cut into bouts of 4 to 10
  seconds and shuffled, with no rests. So the signal jumps between bouts, always between two
  packets. About half of the time, the next bout is the same exercise again, with either arm. That
  is no change, and nor is the start of the session.

  Samples come 25 a second, each as [ax, ay, az, gx, gy, gz]: acceleration with gravity in
  hundredths of g, and rotation in degrees a second. x runs along the forearm, y across the wrist,
  and z through the watch's face. With the arm hanging, ax is about 100 on the left wrist and -100
  on the right. With the thumb up and the forearm level, ay is about 100 on either.

  A notice is right if you emit it on the first packet of the new exercise or on the next, a second
  later. Any other notice is false, and so is a second one. The score is F1: twice the right
  notices, divided by the number of changes plus the number of notices.
difficulty: easy
tags: [change-detection]
recordings: {by: person, practice: [person01, person02, person03, person05]}
inputs:
  packets:
    description: The patient's session, in one packet a second.
    source: perception/wrist_patients/sessions.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: the end of the packet}
      samples: {type: json, description: "a list of 25 samples, oldest first"}
      change:
        type: bool
        hidden: true
        description: true for the first packet of an exercise that differs from the one before
outputs:
  changes:
    description: >
      One item for each change, such as an empty dict. It is due at the first packet of the new
      exercise.
    ordered: false
    due: start
    early: 0
    deadline: 1
    fields:
      start: {type: time, hidden: true, description: the time of the new exercise's first packet}
threshold: 0.85
baselines: {lazy: 0.23, solution: 0.91}
