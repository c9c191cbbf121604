# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell the cook how many to feed each evening. People say in the chat whether they are in for that
  day's house dinner, and whether they bring guests. Only messages sent that day up to and including
  18:00 count, and of those only each person's last word on dinner, which also settles their guests.
  Someone who says nothing isn't eating. For every day on which at least one such message counts,
  the last day too, give the number of plates (housemates and their guests) and the number of
  housemates who have said they won't come. The cook needs the numbers by 18:15, or when the feed
  ends if that is sooner.
difficulty: hard
tags: [time-window, deduplication]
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
      plates: {type: number, hidden: true, description: people at dinner}
sample: {random: 60}
tick: 300
outputs:
  dinners:
    description: "One item for each such day, in order."
    due: cutoff
    deadline: 900
    fields:
      day: {type: label, key: true, description: "the day, as YYYY-MM-DD"}
      plates: {type: number, description: "people to feed, 0 if all who wrote are out"}
      declined: {type: number, description: housemates whose last word was no}
      cutoff: {type: time, hidden: true, description: 18:00 on that day}
