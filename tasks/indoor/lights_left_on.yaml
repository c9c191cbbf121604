# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Nag me about lights burning in empty rooms. All lights count as off at the start, and an "on" for
  a light that is already on changes nothing. A light has been burning for nobody since it came on
  or since I was last sighted in its room, whichever is later. Check only when a sighting comes in,
  after any light commands of the same moment, and after taking that sighting into account: nag
  about each light that has by then been burning for nobody for 2 minutes or more.

  Nag only once about a light, until I have been sighted in its room again or it has been switched
  off and on again. And don't pester: two nags about the same room must be at least 10 minutes
  apart. A nag that is held back by this is not lost. It comes at the first check at which the 10
  minutes are up, if it is still due then. Send each nag within 5 seconds of its check.
difficulty: hard
tags: [stream-join, event-sequence]
inputs:
  lights:
    description: >
      Commands to the light of each room. A command may repeat the state that the light is already
      in.
    source: wifi_rooms/lights.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the command was given}
      room: {type: label, description: "bedroom, kitchen, lounge or study"}
      state: {type: label, description: on or off}
  presence:
    description: >
      Which room my phone finds me in, usually every 10 seconds, with some longer pauses.
    source: wifi_rooms/scans.csv
    time: {field: at}
    fields:
      at: {type: time, description: when it looked}
      room: {type: label, description: "bedroom, kitchen, lounge or study"}
sample: {consecutive: 900}
outputs:
  nags:
    description: One item for each nag, in any order.
    ordered: false
    deadline: 5
    fields:
      at: {type: time, key: true, description: time of the sighting at which it is sent}
      room: {type: label, key: true, description: the room whose light is on}
      wasted_s: {type: number, description: seconds for which it has been burning for nobody}
