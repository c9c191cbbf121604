# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Work the lights from what we say to our smart speakers. Whenever someone asks for lights or lamps
  to go on or off, in whatever words (asking for a room to be dark, or for something to be done
  about the dark, counts), send one command. It is for the room whose lights they name or, if they
  name none, the room in which that speaker stands. If they correct themselves, go by the
  correction. Questions about the state of the lights, remarks about the past, requests to leave
  them as they are, and anything about other devices or timers give no command. Don't keep track of
  whether a light is already on. Send the command within three seconds of the recording's time.
difficulty: medium
tags: [table-lookup, filter]
uses_model: audio
inputs:
  speakers:
    description: >
      Where each smart speaker stands, delivered first.
    source: home_speech/speakers.csv
    sample: false
    fields:
      speaker: {type: label, description: "the speaker's id"}
      room: {type: label, description: "its room"}
  requests:
    description: >
      What the speakers heard, one request to a recording.
    source: home_speech/speaker_requests.csv
    time: {field: at}
    fields:
      id: {type: label, description: "the recording's id"}
      at: {type: time, description: "when it was said (UTC)"}
      clip: {type: audio, description: "a few seconds of English speech, as a WAV file"}
      speaker: {type: label, description: "the id of the speaker that heard it"}
      lights: {type: label, hidden: true, description: "on or off, if it asks for that"}
      room: {type: label, hidden: true, description: "the room whose lights it names, if any"}
sample: {random: 40}
outputs:
  commands:
    description: >
      One item for each such request, oldest first.
    deadline: 3
    fields:
      id: {type: label, key: true, description: "the recording's id"}
      room: {type: label, description: "kitchen, bedroom, living_room, bathroom, garage or garden"}
      lights: {type: label, description: "on or off"}
