# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  List the bills in my mail: every message that asks me to pay money I owe. Tell me how much is left
  to pay in all (with any tax and fees, less whatever has been paid or covered already), in which
  currency, and the last day to pay. Receipts for things already paid, offers and other people's
  bills don't belong on the list. Put each bill on it within a quarter of an hour of its arrival.
difficulty: easy
tags: [filter, transform]
uses_model: text
inputs:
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
      date: {type: label, hidden: true, description: the deadline or the day of return}
sample: {random: 60}
outputs:
  bills:
    description: "One item for each bill, in order of arrival."
    deadline: 900
    fields:
      id: {type: label, key: true, description: the mail's id}
      amount:
        type: number
        tolerance: 0.005
        description: "what is left to pay, in the bill's currency"
      currency: {type: label, description: "EUR, USD, GBP or CHF"}
      due: {type: label, description: "the last day to pay, as YYYY-MM-DD"}
