# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Guard my focus periods. A period includes its start but not its end, and texts that arrive outside
  all periods need no output at all. During a period, let a text ring through only if it is a real
  one-time code for signing in, resetting a password, verifying or approving something (reason
  `code`), my bank saying that a payment was declined or blocked (`declined`), or a courier saying
  that a parcel is with the driver to reach me today or that an attempt to deliver it failed
  (`parcel`). Silently drop scams, which try to trick me out of money, card details, passwords or
  codes. Hold every other text until the period ends, even if that is after the last message.

  A text that rings must do so within 30 seconds of arriving. Give me the held ones when their
  period ends: no more than a minute before, and at most five minutes after. The clock runs on for
  13 hours after the last message, so every period comes to an end.
difficulty: hard
tags: [table-lookup, time-window, several-outputs]
uses_model: text
inputs:
  focus:
    description: >
      My focus periods, delivered before any text. They don't overlap, and some run past midnight.
    source: phone_texts/focus.csv
    sample: false
    fields:
      start: {type: time, description: when the period starts}
      end: {type: time, description: when it ends}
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
      status: {type: label, hidden: true, description: the state that it reports}
sample: {random: 60}
run_on: 46800
tick: 120
outputs:
  ring:
    description: "The texts that ring through during a period, in order."
    deadline: 30
    fields:
      id: {type: label, key: true, description: the message's id}
      reason: {type: label, description: "code, declined or parcel"}
  held:
    description: "The texts that are held, in order of arrival."
    due: show_at
    deadline: 300
    early: 60
    fields:
      id: {type: label, key: true, description: the message's id}
      show_at: {type: time, description: the end of its period}
