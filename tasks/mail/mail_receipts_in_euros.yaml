# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep my spending diary in euros. For each mail that confirms a payment I have made (donations too)
  or a refund I have been given, convert the sum that really changed hands, tips and shipping
  included, with my table of rates. A refund is negative. Also show the total so far for that day,
  this mail included; it starts from zero on each calendar day, by when the mails arrive. Bills that
  I have yet to pay don't count, even if they mention an earlier payment; nor do travel bookings
  that name no price. I check the total before I spend more, so make each entry within 15 minutes of
  its mail.
difficulty: medium
tags: [table-lookup, running-aggregate]
uses_model: text
inputs:
  rates:
    description: >
      My exchange rates, delivered before any mail. Every currency that occurs is there.
    source: personal_inbox/rates.csv
    sample: false
    fields:
      currency: {type: label, description: "EUR, USD, GBP or CHF"}
      euros: {type: number, description: what one unit of it is worth in euros}
  mail:
    description: >
      The mail that I receive, oldest first. Most is in English, some in other languages. Dates in
      it are in 2026, words like "tomorrow" count from the day it arrived, and every time is UTC.
    source: personal_inbox/mail.csv
    time: {field: at}
    fields:
      id: {type: label, description: the mail's id}
      at: {type: time, description: when it arrived}
      sender: {type: text, description: the sender's address}
      subject: {type: text, description: the subject line}
      body: {type: text, description: the message}
      kind: {type: label, hidden: true, description: what sort of message it is}
      amount: {type: number, hidden: true, description: the sum of money}
      currency: {type: label, hidden: true, description: its currency}
sample: {random: 60}
outputs:
  diary:
    description: "One item for each payment or refund, in order."
    deadline: 900
    fields:
      id: {type: label, key: true, description: the mail's id}
      euros:
        type: number
        tolerance: 0.011
        description: "the sum in euros, negative for a refund"
      day_total: {type: number, tolerance: 0.021, description: "the day's total so far, in euros"}
