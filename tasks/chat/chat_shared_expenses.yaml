# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Log our shared expenses: each message saying that one of us has paid a stated sum for something
  for the house. Note who paid, who is not always the one writing, and the total it really cost.
  Personal purchases, things we only think of buying and shopping with no price given stay out of
  the log.
difficulty: easy
tags: [filter, transform, retrospective]
uses_model: text
inputs:
  chat:
    description: >
      The group chat of our shared house (Ana, Ben, Chiara, Dev, Eli and Farah), oldest first. Not
      every message reaches this feed, and a few are not in English. Times are UTC.
    source: house_chat/messages.csv
    time: {field: at}
    fields:
      id: {type: label, description: the message's id}
      at: {type: time, description: when it was sent}
      author: {type: label, description: who wrote it}
      text: {type: text, description: the message}
      reply_to:
        type: label
        description: >
          the id of the message it replies to, which may not be in the feed; null if it is no reply
      quoted: {type: text, description: the text of that message; null if it is no reply}
      kind: {type: label, hidden: true, description: what sort of message it is}
      payer: {type: label, hidden: true, description: who paid}
      amount: {type: number, hidden: true, description: the sum of money}
sample: {random: 60}
outputs:
  expenses:
    description: "One item for each shared expense, in order."
    fields:
      id: {type: label, key: true, description: the message's id}
      payer: {type: label, description: "Ana, Ben, Chiara, Dev, Eli or Farah"}
      euros: {type: number, tolerance: 0.005, description: "the total, in euros"}
