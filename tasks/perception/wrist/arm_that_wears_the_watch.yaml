# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me which arm a patient's smartwatch is on, from a two-second clip of a shoulder exercise with
  that arm, within a second of the clip. The clips are real, and in random order. Each is of one of
  seven exercises, and you are not told which. You have a demonstration by one other person.

  Samples come 25 a second, each as [ax, ay, az, gx, gy, gz]: acceleration with gravity in
  hundredths of g, and rotation in degrees a second. x runs along the forearm, y across the wrist,
  and z through the watch's face. With the arm hanging, ax is about 100 on the left wrist and -100
  on the right. With the thumb up and the forearm level, ay is about 100 on either. That is with the
  watch worn the usual way. In a random half of the clips it is turned round, as if strapped on with
  its crown on the other side, which negates ax, ay, gx and gy.

  The score is the F1 score of each arm, averaged over the two. Only your first answer for a clip
  can be right, and a late one is wrong.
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
  clips:
    description: One patient's clips, a minute apart.
    source: perception/wrist_patients/arms.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the clip arrives}
      samples: {type: json, description: "a list of 50 samples, oldest first"}
      arm: {type: label, hidden: true, description: the arm that wears the watch in this clip}
outputs:
  arms:
    description: One item for each clip.
    due: at
    deadline: 1
    fields:
      at: {type: time, key: true, description: the clip's time}
      arm: {type: label, description: left or right}
metric: f1
threshold: 0.81
baselines: {lazy: 0.51, solution: 0.86}
