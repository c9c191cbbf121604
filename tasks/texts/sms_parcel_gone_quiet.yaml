# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me when to chase a parcel. A courier's text gives a parcel one of these statuses:
  `in_transit` (dispatched, or anywhere in the courier's network, delays included),
  `out_for_delivery` (with the driver, to reach me today), `delivered` (at my home or with a
  neighbour), `ready_for_pickup` (waiting for me in a locker, shop or branch) and `failed` (an
  attempt to deliver didn't succeed). After a text that leaves it in transit, out for delivery or
  failed, I expect another about the same tracking number within 48 hours; exactly 48 hours later is
  still in time. If none comes, alert me, once for that silence: within half an hour after the 48
  hours run out, and no more than a minute before. A later text can start a new wait. Scams,
  advertising and friends' messages neither start nor end one. The clock runs on for 49 hours after
  the last message, so every wait comes to an end.
difficulty: hard
tags: [silence]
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
run_on: 176400
tick: 600
outputs:
  chase:
    description: "One item for each silence, in any order."
    ordered: false
    due: overdue_at
    deadline: 1800
    early: 60
    fields:
      parcel: {type: label, key: true, description: "the tracking number, such as AB1234"}
      overdue_at:
        type: time
        key: true
        description: "48 hours after the text that started the wait"
      last_status: {type: label, description: "in_transit, out_for_delivery or failed"}
