# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me which of seven shoulder exercises a patient is doing in each one-second packet from their
  smartwatch, within a second of the packet. You have a demonstration by one other person, and
  people differ in posture and speed. The watch is on the arm that is working. A session is real
  recordings, cut into bouts of 4 to 10 seconds and shuffled, with no rests. So the signal jumps
  between bouts, always between two packets. About half of the time, the next bout is the same
  exercise again, with either arm.

  Samples come 25 a second, each as [ax, ay, az, gx, gy, gz]: acceleration with gravity in
  hundredths of g, and rotation in degrees a second. x runs along the forearm, y across the wrist,
  and z through the watch's face. With the arm hanging, ax is about 100 on the left wrist and -100
  on the right. With the thumb up and the forearm level, ay is about 100 on either.

  The score is the F1 score of each exercise, averaged over the seven. Only your first answer for a
  packet can be right, and a late one is wrong.
difficulty: easy
tags: [classification]
recordings: {by: person, practice: [person01, person02, person03, person05]}
inputs:
  demonstration:
    description: >
      One other person's set of each exercise with each arm, of about 20 repetitions, with the watch
      worn the usual way.
    source: perception/wrist_patients/demonstration.csv.gz
    sample: false
    fields:
      exercise:
        type: label
        description: >
          pendulum, abduction, forward_elevation, internal_rotation, external_rotation,
          trapezius_extension or upright_row
      arm: {type: label, description: left or right}
      samples: {type: json, description: "a list of the whole set's samples, oldest first"}
  packets:
    description: The patient's session, in one packet a second.
    source: perception/wrist_patients/sessions.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: the end of the packet}
      samples: {type: json, description: "a list of 25 samples, oldest first"}
      exercise: {type: label, hidden: true, description: the exercise that is being done in this packet}
outputs:
  exercises:
    description: One item for each packet.
    due: at
    deadline: 1
    fields:
      at: {type: time, key: true, description: the packet's time}
      exercise:
        type: label
        description: >
          pendulum, abduction, forward_elevation, internal_rotation, external_rotation,
          trapezius_extension or upright_row
metric: f1
threshold: 0.77
baselines: {lazy: 0.18, solution: 0.81}
