# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  File each mail in one folder. `bill`: I owe money and am asked to pay it. `receipt`: confirms a
  payment or refund that has been made, unless the mail belongs in `travel`. `travel`: a ticket,
  confirmation or update for a plane, train, bus or ferry journey that I have booked. `invitation`:
  proposes that I attend a meeting, call or meal at a given time. `request`: a person asks me to do
  something other than pay or attend. `away`: says that the sender is away from work at the moment.
  `marketing`: advertising and newsletters, whatever they are dressed up as. `other`: anything else,
  such as news from people I know that asks nothing of me. No mail should sit unfiled for more than
  five minutes.
difficulty: easy
tags: [transform]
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
sample: {random: 40}
outputs:
  filed:
    description: "One item for each mail, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the mail's id}
      folder:
        type: label
        description: "bill, receipt, travel, invitation, request, away, marketing or other"
