# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Count my physio repetitions against my plan, and ignore exercises that are not in it. Treat each
  exercise afresh. Watch the rotation axis that the plan names, smoothed as the mean of the latest 4
  samples of that exercise (its first three samples have no smoothed value). A repetition is
  complete at the sample where the smoothed value reaches +swing or more, provided it has been at
  -swing or less since the previous repetition or, for the first, at any earlier point of that
  exercise.

  Announce each repetition, and call it rushed if it is complete less than min_ms after the previous
  one, rushed or not; an exercise's first never is. Also sum up each planned exercise of which you
  got any samples, even if it was cut short or had no repetitions: how many good ones (not rushed) I
  did, and how many more good ones the target needs, never below zero. I need to hear a repetition
  within half a second of completing it. The summary can wait while I rest, but no longer than 2
  seconds into my next exercise, planned or not, or past the end of the data.
difficulty: hard
tags: [debounce, table-lookup, several-outputs]
inputs:
  plan:
    description: My physiotherapist's plan, delivered before the first sample.
    items:
      - {exercise: internal_rotation, axis: gy, swing: 300, min_ms: 960, target: 20}
      - {exercise: abduction, axis: gy, swing: 350, min_ms: 1160, target: 15}
      - {exercise: pendulum, axis: gz, swing: 100, min_ms: 1080, target: 20}
      - {exercise: upright_row, axis: gx, swing: 90, min_ms: 960, target: 12}
      - {exercise: forward_elevation, axis: gy, swing: 400, min_ms: 1140, target: 20}
      - {exercise: trapezius_extension, axis: gy, swing: 130, min_ms: 980, target: 10}
      - {exercise: wall_slide, axis: gx, swing: 60, min_ms: 2000, target: 10}
    sample: false
    fields:
      exercise: {type: label, description: the exercise's name}
      axis: {type: label, description: "the rotation to watch: gx, gy or gz"}
      swing: {type: number, description: "how fast a proper swing is, degrees a second"}
      min_ms: {type: number, description: "the least time a repetition should take, milliseconds"}
      target: {type: number, description: how many repetitions I should do}
  wrist:
    description: >
      My watch during shoulder exercises: 50 samples a second, and none while I rest.
    source: wrist_exercises/session.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the sample was taken}
      ms: {type: number, description: "the same, as whole milliseconds since the session began"}
      exercise:
        type: label
        description: "the exercise I am doing; each is done once, as one unbroken set"
      gx: {type: number, description: "rotation about the watch's x axis, whole degrees a second"}
      gy: {type: number, description: "rotation about the watch's y axis, whole degrees a second"}
      gz: {type: number, description: "rotation about the watch's z axis, whole degrees a second"}
sample: {consecutive: 2400}
outputs:
  repetitions:
    description: One item for each repetition, in order.
    deadline: 0.5
    fields:
      at: {type: time, key: true, description: time of the sample that completes it}
      exercise: {type: label, description: the exercise's name}
      count:
        type: number
        description: "its number within the exercise, from 1, rushed ones included"
      rushed: {type: bool, description: whether it was rushed}
  sets:
    description: One item for each planned exercise seen, in the order I did them.
    deadline: 2
    fields:
      exercise: {type: label, key: true, description: the exercise's name}
      good: {type: number, description: repetitions that were not rushed}
      missing: {type: number, description: good repetitions still needed}
