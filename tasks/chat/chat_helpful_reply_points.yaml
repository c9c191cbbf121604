# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  We keep score of who is helpful. A reply earns its author one point when it really gives the
  information that the quoted message asks for, even if somebody else has given it already. Not
  knowing, promising to find out, joking and sympathising earn nothing, and neither does a message
  that is no reply. Everyone starts at zero. Announce each point with the author's new score. Do so
  within five minutes of the reply.
difficulty: medium
tags: [filter, running-aggregate]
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
      answers: {type: bool, hidden: true, description: whether the reply answers the question}
sample: {random: 60}
outputs:
  points:
    description: "One item for each point, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the reply's id}
      author: {type: label, description: who earned it}
      score: {type: number, description: "that person's points so far, this one included"}
