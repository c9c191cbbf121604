# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Five people in a physiotherapy class share one smartwatch. In a lesson they all do the same
  shoulder exercise, with the watch on the working arm. They sign in while they work the first arm,
  but not for the other arm. Tell me who made each unsigned clip, within a second of the clip.

  The clips are real, and last four seconds. Each person has up to eight for each arm, and usually
  at least five. All the signed clips come first, and within each half the order is random. Names
  are dealt afresh for each lesson. Samples come 25 a second, each as [ax, ay, az, gx, gy, gz]:
  acceleration with gravity in hundredths of g, and rotation in degrees a second. x runs along the
  forearm, y across the wrist, and z through the watch's face. With the arm hanging, ax is about 100
  on the left wrist and -100 on the right. With the thumb up and the forearm level, ay is about 100
  on either.

  The score is the F1 score of each name, averaged over the five. Only your first answer for a clip
  can be right, and a late one is wrong.
difficulty: easy
tags: [classification, enrolment]
recordings:
  by: lesson
  practice:
    - a_abduction
    - a_external_rotation
    - a_forward_elevation
    - a_internal_rotation
    - a_pendulum
    - a_trapezius_extension
    - a_upright_row
inputs:
  clips:
    description: The lesson's clips, 30 seconds apart.
    source: perception/wrist_patients/lessons.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the clip arrives}
      arm: {type: label, description: left or right}
      signed_in: {type: label, description: the person's name; null if the clip is unsigned}
      samples: {type: json, description: "a list of 100 samples, oldest first"}
      who: {type: label, hidden: true, description: the person who wears the watch in this clip}
outputs:
  wearers:
    description: One item for each unsigned clip, and none for a signed one.
    due: at
    deadline: 1
    fields:
      at: {type: time, key: true, description: the clip's time}
      who: {type: label, description: one of the names that signed in}
metric: f1
threshold: 0.7
baselines: {lazy: 0.21, solution: 0.74}
