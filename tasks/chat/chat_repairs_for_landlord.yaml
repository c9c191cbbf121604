# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Collect the faults in our house that the landlord has to send someone for. For each message
  reporting one, say who is needed: `plumber` (taps, pipes, drains, toilets), `electrician`
  (sockets, switches, wiring), `locksmith` (locks), `glazier` (window glass) or `pest_control`
  (rodents, insects). Say which room it is in, too. Things that work again, work already paid for,
  supplies that have run out and faults in other buildings don't count. A leak can't wait, so pass
  each report on within five minutes.
difficulty: easy
tags: [filter, transform]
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
      trade: {type: label, hidden: true, description: who can mend it}
      room: {type: label, hidden: true, description: where the fault is}
sample: {random: 60}
outputs:
  repairs:
    description: "One item for each report, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the message's id}
      trade: {type: label, description: "plumber, electrician, locksmith, glazier or pest_control"}
      room: {type: label, description: "kitchen, bathroom, bedroom, living_room or hall"}
