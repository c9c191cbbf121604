# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I am hard of hearing: tell me what my kitchen's beeps mean. The clips join up into one unbroken
  recording, so a beep can run from one into the next. Cut it into slices of 20 ms (160 samples)
  from its start. A slice holds a tone if its largest absolute sample is at least 2000 and one bin
  of its one-sided power spectrum (the squared magnitudes of a plain 160-point real FFT: no window,
  bins 50 Hz apart) has over 80% of that spectrum's sum; the bin's frequency is its pitch. A beep is
  an unbroken run of three or more slices with a tone of the same pitch; shorter blips count for
  nothing. Beeps of one pitch form one signal as long as each starts at most 300 ms after the
  previous one ended, whatever sounds at other pitches in between. Report each signal whose pitch
  and number of beeps are exactly those of a row in my table, and ignore the rest. Treat what is cut
  off by the start or the end of the recording as if the part you have were all of it. Tell me
  within a second of the clip that shows that no further beep can belong to the signal, or of the
  recording's end.
difficulty: hard
tags: [signal-processing, gap-window, table-lookup]
inputs:
  codes:
    description: >
      What my appliances' signals mean, delivered first.
    source: home_sounds/beep_codes.csv
    sample: false
    fields:
      pitch_hz: {type: number, description: "the pitch of the beeps, in hertz"}
      beeps: {type: number, description: "how many beeps the signal has"}
      meaning: {type: label, description: "what it means"}
  microphone:
    description: >
      Back-to-back clips of 200 ms (1,600 samples) from the kitchen, with none missing.
    source: home_sounds/kitchen.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when the clip starts (UTC), to the millisecond"}
      clip: {type: audio, description: "a WAV file: mono, 16-bit, 8,000 samples a second"}
sample: {consecutive: 120}
outputs:
  signals:
    description: >
      One item for each signal that is in the table, in any order.
    ordered: false
    deadline: 1
    fields:
      start:
        type: time
        key: true
        tolerance: 0.005
        description: "when the first slice of its first beep starts"
      meaning: {type: label, description: "as in the table"}
      duration_ms:
        type: number
        description: "from the start of its first beep to the end of its last, in milliseconds"
