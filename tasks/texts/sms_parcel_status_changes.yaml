# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Couriers text me too often. Tell me about a parcel only when its status differs from the one in
  the previous text about the same tracking number; the first text about a parcel always counts. The
  statuses are `in_transit` (dispatched, or anywhere in the courier's network, delays included),
  `out_for_delivery` (with the driver, to reach me today), `delivered` (at my home or with a
  neighbour), `ready_for_pickup` (waiting for me in a locker, shop or branch) and `failed` (an
  attempt to deliver didn't succeed). Scams, advertising and friends' messages say nothing about my
  parcels. Pass each change on within five minutes of its text.
difficulty: medium
tags: [deduplication]
uses_model: text
inputs:
  texts:
    description: >
      The text messages that reach my phone, oldest first: couriers, my bank (FernBank), sign-in
      codes, appointments, advertising, people I know, and scams. Some are not in English. Dates in
      them are in 2026 and every time is UTC.
    source: phone_texts/texts.csv
    time: {field: at}
    fields:
      id: {type: label, description: the message's id}
      at: {type: time, description: when it arrived}
      sender: {type: label, description: the name or number that the phone shows}
      text: {type: text, description: the message}
      kind: {type: label, hidden: true, description: what sort of message it is}
      parcel: {type: label, hidden: true, description: the tracking number}
      status: {type: label, hidden: true, description: the state that it reports}
sample: {random: 60}
outputs:
  changes:
    description: "One item for each change, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the message's id}
      parcel: {type: label, description: "the tracking number, such as AB1234"}
      status: {type: label, description: the new status}
      previous:
        type: label
        description: "the status before it, or null for a parcel's first text"
