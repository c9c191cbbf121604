# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Run the timers that we ask for aloud, and tell me when each one rings. There are six, named for
  what they time: `chicken`, `rice`, `eggs`, `tea`, `oven` and `laundry`; none is running at first.
  Setting or restarting one makes it ring that many minutes after the recording's time, in place of
  whatever it was counting down. Asking for more time ("add", "more", "another", "extra", "extend")
  moves a running timer's ring later by that much, and cancelling one silences it; both do nothing
  to a timer that isn't running. A timer that is due at the very time of a request has already rung.
  If people correct themselves, go by the correction. Questions, remarks, requests not to cancel and
  talk of other things change nothing. The clock runs on for two hours after the last recording, so
  every timer still running gets to ring. A ring may be up to ten seconds late, but not early.
difficulty: hard
tags: [event-sequence]
uses_model: audio
inputs:
  requests:
    description: >
      What our smart speakers heard, one request to a recording.
    source: home_speech/speaker_requests.csv
    time: {field: at}
    fields:
      id: {type: label, description: "the recording's id"}
      at: {type: time, description: "when it was said (UTC)"}
      clip: {type: audio, description: "a few seconds of English speech, as a WAV file"}
      action: {type: label, hidden: true, description: "set, extend or cancel, if it asks for that"}
      timer: {type: label, hidden: true, description: "the timer meant"}
      minutes: {type: number, hidden: true, description: "the time asked for"}
sample: {random: 46}
run_on: 7200
tick: 5
outputs:
  rings:
    description: >
      One item each time a timer rings, in any order.
    ordered: false
    deadline: 10
    early: 1
    due: at
    fields:
      timer: {type: label, key: true, description: "chicken, rice, eggs, tea, oven or laundry"}
      at: {type: time, key: true, description: "when it is due"}
