# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Nudge the house about questions left hanging. A question is a message, itself no reply, whose
  author really wants a piece of information, question mark or not; rhetorical questions and calls
  to buy something aren't. It is answered when a reply to it (see reply_to) gives that information
  within 2 hours, exactly 2 hours included. Not knowing, promising to find out, joking and
  sympathising are no answer. Nudge once for each question in the feed that isn't answered in time,
  even if an answer comes later, and say how many replies it got in those 2 hours. The clock runs on
  for 3 hours after the last message, so every question gets its full time. Nudge within 15 minutes
  of the 2 hours running out, and no more than a minute before.
difficulty: hard
tags: [silence, event-sequence]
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
      answers: {type: bool, hidden: true, description: whether the reply answers the question}
sample: {random: 60}
run_on: 10800
tick: 300
outputs:
  nudges:
    description: >
      One item for each question that isn't answered in time, in the order they were asked.
    due: nudge_at
    deadline: 900
    early: 60
    fields:
      id: {type: label, key: true, description: the question's id}
      nudge_at: {type: time, description: "2 hours after it was asked"}
      replies: {type: number, description: how many replies to it came in those 2 hours}
