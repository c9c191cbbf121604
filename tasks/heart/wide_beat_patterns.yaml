# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My cardiologist wants to know what patterns my wide beats form. A beat is wide if its spike lasts
  44 ms or more, and narrow otherwise. The exception is a beat with an interval above 825 ms: the
  strap may have missed one before it, so it is neither, and it breaks any pattern.

  List the couplets: exactly two wide beats in a row, with a narrow beat seen directly before and
  directly after them.

  Separately, list the stretches of bigeminy (exactly one narrow beat between each wide beat and the
  next) and of trigeminy (exactly two narrow beats between). A stretch starts and ends on a wide
  beat, and needs at least two of them for bigeminy, three for trigeminy. Report each once, at its
  full length, even if the start or end of the recording cuts it short. What comes before or after
  it does not matter. Look for each pattern on its own: one beat may belong to a couplet, a bigeminy
  and a trigeminy alike.
difficulty: hard
tags: [event-sequence, several-outputs, retrospective]
inputs:
  beats:
    description: One item for each heartbeat that my chest strap detects.
    source: ecg_record/beats.csv
    time: {field: at}
    fields:
      beat: {type: number, description: running number of the beat}
      at: {type: time, description: when the beat came}
      rr_ms:
        type: number
        description: "the beat's interval: whole milliseconds since the beat before it"
      width_ms: {type: number, description: "width of the beat's spike, whole milliseconds"}
sample: {consecutive: 330}
outputs:
  couplets:
    description: One item for each couplet, in order.
    fields:
      first_beat: {type: number, key: true, description: running number of its first wide beat}
      apart_ms: {type: number, description: "the second wide beat's interval, milliseconds"}
  stretches:
    description: One item for each stretch, in any order.
    ordered: false
    fields:
      first_beat: {type: number, key: true, description: running number of its first wide beat}
      pattern: {type: label, key: true, description: bigeminy or trigeminy}
      last_beat: {type: number, description: running number of its last wide beat}
      wide_beats: {type: number, description: how many wide beats it has}
