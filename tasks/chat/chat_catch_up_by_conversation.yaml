# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I mute the house chat, so give me one thing to read from each conversation. A conversation ends
  when more than 4 hours pass without a message; the last one ends with the feed. What matters most
  is a `fault` (something in our house is broken or infested), then a `need` (a household supply has
  run out or must be bought), then an `expense` (one of us has paid a stated sum for the house).
  Pick the message that matters most, the earliest of them if several tie. Skip conversations that
  have none of the three. Send me your pick within a quarter of an hour of the 4 hours running out,
  without waiting for the next conversation to begin.
difficulty: medium
tags: [gap-window, top-k]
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
sample: {random: 60}
tick: 300
outputs:
  digest:
    description: "One item for each conversation that has such a message, in order."
    due: over_at
    deadline: 900
    fields:
      started_at:
        type: time
        key: true
        description: "when the conversation's first message, of whatever kind, was sent"
      id: {type: label, description: the id of the message to read}
      matter: {type: label, description: "fault, need or expense"}
      over_at: {type: time, hidden: true, description: 4 hours after its last message}
