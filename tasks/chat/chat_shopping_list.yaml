# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Run our shopping list, which starts empty and only ever holds the staples in my table. When
  someone says that a staple has run out or is needed, `add` it, unless it is on the list already.
  When someone says that they have bought one, `remove` it if it is on the list. No message changes
  more than one staple. Tell me each change, with the shop we get that staple from. A mere mention,
  such as having plenty of something or a shop having none, changes nothing. One of us may be in the
  shop already, so I need each change within 2 minutes of the message.
difficulty: medium
tags: [table-lookup, deduplication]
uses_model: text
inputs:
  staples:
    description: "What we keep in stock, delivered before the chat."
    source: house_chat/staples.csv
    sample: false
    fields:
      item: {type: label, description: "the staple's name, such as olive_oil"}
      shop: {type: label, description: where we buy it}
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
      item: {type: label, hidden: true, description: the staple}
sample: {random: 60}
outputs:
  changes:
    description: "One item for each change to the list, in order."
    deadline: 120
    fields:
      id: {type: label, key: true, description: the message's id}
      action: {type: label, description: add or remove}
      item: {type: label, description: "the staple, as the table names it"}
      shop: {type: label, description: "its shop, from the table"}
