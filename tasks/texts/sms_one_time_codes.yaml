# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Pick out the one-time codes that services send me to sign in, reset a password, verify something
  or approve a payment. Give me the code to type, without spaces or hyphens and with any leading
  zero, and the moment it expires, counted from when the message arrived (null if it doesn't say).
  Discount codes, door codes, tracking numbers and messages that ask me to hand a code over are not
  what I mean. I'm waiting to type the code, so I need it within 10 seconds.
difficulty: easy
tags: [filter, transform]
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
      code: {type: label, hidden: true, description: the one-time code}
      minutes: {type: number, hidden: true, description: minutes for which the code is valid}
sample: {random: 60}
outputs:
  codes:
    description: "One item for each message that brings such a code, in order."
    deadline: 10
    fields:
      id: {type: label, key: true, description: the message's id}
      code: {type: label, description: "the code, as text"}
      expires_at: {type: time, description: "when it stops working, or null"}
