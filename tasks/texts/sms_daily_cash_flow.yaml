# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Sum up my bank's alerts by the calendar day on which they arrive: the euros that left my account
  and the euros that came in (transfers, pay, refunds, interest). Count only money that really
  moved, so no declined or blocked payments, payments still to come or to be approved, balances, or
  claims made by scammers and friends. Give me one line for each day on which some money moved, the
  last day included. Send a day's line within an hour after the midnight that ends it, even if no
  text comes overnight, and the last day's when the texts end.
difficulty: medium
tags: [time-window]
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
      status: {type: label, hidden: true, description: the state that it reports}
      amount: {type: number, hidden: true, description: the sum of money}
sample: {random: 60}
tick: 900
outputs:
  days:
    description: "One item for each such day, in order."
    deadline: 3600
    fields:
      day: {type: label, key: true, description: "the day, as YYYY-MM-DD"}
      spent: {type: number, tolerance: 0.005, description: "euros that left the account, 0 if none"}
      received: {type: number, tolerance: 0.005, description: "euros that came in, 0 if none"}
