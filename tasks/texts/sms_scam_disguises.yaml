# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Warn me of each text that is a scam, one that tries to trick me out of money, card details,
  passwords or codes, and say what it poses as: `bank`, `courier` (any parcel service), `government`
  (tax office, police, a ministry), `family` (a relative in need), `prize` (a win or reward) or
  `employer` (a job offer). Real alerts and codes, ordinary advertising and people who merely talk
  about a scam need no warning. Warn me within 30 seconds of the text, before I tap anything.
difficulty: easy
tags: [filter]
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
      poses_as: {type: label, hidden: true, description: whom the scam imitates}
sample: {random: 60}
outputs:
  warnings:
    description: "One item for each scam, in order."
    deadline: 30
    fields:
      id: {type: label, key: true, description: the message's id}
      poses_as: {type: label, description: "bank, courier, government, family, prize or employer"}
