# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Nudge me about calls that I owe. A voicemail that asks me, in whatever words, to phone the caller
  starts a wait of three hours for that number, unless one is already running for it: asking again,
  even exactly at the deadline, doesn't move it. The wait ends quietly if I call that number and
  they answer, or if a new voicemail from it says that I needn't call after all; exactly at the
  deadline is still in time. Otherwise nudge me at the deadline, which also ends the wait, so a
  later request starts a new one. Callers who will ring again themselves, want a text, or tell me to
  call someone else are not asking for a call, and such a message ends no wait either. The clock
  runs on for four hours after the last item, so every wait comes to an end. A nudge may come up to
  five minutes after its deadline, but not before it.
difficulty: hard
tags: [silence, stream-join]
uses_model: audio
inputs:
  voicemail:
    description: >
      The messages left on my phone.
    source: home_speech/voicemail.csv
    time: {field: at}
    fields:
      id: {type: label, description: "the recording's id"}
      at: {type: time, description: "when it was said (UTC)"}
      clip: {type: audio, description: "a few seconds of English speech, as a WAV file"}
      number: {type: label, description: "the caller's number"}
      kind: {type: label, hidden: true, description: "call_back, never_mind or other"}
  calls:
    description: >
      The calls that I make.
    source: home_speech/outgoing_calls.csv
    time: {field: at}
    sample: false
    fields:
      at: {type: time, description: "when I called (UTC)"}
      number: {type: label, description: "the number that I called, written as in the voicemail"}
      answered: {type: bool, description: "whether they picked up"}
sample: {random: 32}
run_on: 14400
tick: 120
outputs:
  nudges:
    description: >
      One item for each wait that runs out, oldest first.
    deadline: 300
    early: 5
    due: due
    fields:
      id: {type: label, key: true, description: "the id of the voicemail that started the wait"}
      number: {type: label, description: "the number to call"}
      due: {type: time, description: "three hours after that voicemail"}
