# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Each time my bank tells me that a payment went through, say which budget it comes out of and how
  much of that budget is left for the week, this payment included (negative once I've overspent).
  The budgets are `groceries` (food shops), `eating_out` (cafés, restaurants, takeaways),
  `transport` (tickets, taxis, fuel) and `health` (pharmacy, dentist, optician). Weeks run from
  Monday to Sunday, by when the alert arrives, and each starts with the full limit, the first one
  too; nothing carries over. Declined payments, payments still to come or to be approved, money
  coming in (refunds too) and scams change nothing. Tell me within a minute of the bank's text,
  while I'm still at the till.
difficulty: hard
tags: [table-lookup, running-aggregate, time-window]
uses_model: text
inputs:
  budgets:
    description: "My weekly limits, delivered before any text."
    source: phone_texts/budgets.csv
    sample: false
    fields:
      category: {type: label, description: "groceries, eating_out, transport or health"}
      weekly_limit: {type: number, description: euros a week}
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
      spent_on: {type: label, hidden: true, description: the kind of spending}
sample: {random: 60}
outputs:
  payments:
    description: "One item for each payment, in order."
    deadline: 60
    fields:
      id: {type: label, key: true, description: the message's id}
      category: {type: label, description: the budget that it comes out of}
      left: {type: number, tolerance: 0.005, description: euros left in that budget for the week}
