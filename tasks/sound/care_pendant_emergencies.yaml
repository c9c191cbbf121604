# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  My mother wears a pendant that records what she says when she touches it. Alert me when her words
  tell of an emergency that is happening now, and say which kind: `fall` (she has fallen or
  collapsed and is still down), `illness` (sudden, serious symptoms), `fire` (flames, or smoke
  filling a room) or `intruder` (someone breaking in, or in the house uninvited). Small talk,
  figures of speech, near misses, everyday requests and things from the past or on television are
  not emergencies. Alert me within ten seconds of the recording.
difficulty: easy
tags: [filter]
uses_model: audio
inputs:
  recordings:
    description: >
      What the pendant recorded. Each recording stands alone.
    source: home_speech/care_pendant.csv
    time: {field: at}
    fields:
      id: {type: label, description: "the recording's id"}
      at: {type: time, description: "when it was said (UTC)"}
      clip: {type: audio, description: "a few seconds of English speech, as a WAV file"}
      emergency: {type: label, hidden: true, description: "the kind of emergency, if any"}
sample: {random: 28}
outputs:
  alerts:
    description: >
      One item for each emergency, oldest first.
    deadline: 10
    fields:
      id: {type: label, key: true, description: "the recording's id"}
      emergency: {type: label, description: "fall, illness, fire or intruder"}
