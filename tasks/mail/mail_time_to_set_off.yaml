# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For each ticket, confirmation or update about a journey that I have booked, tell me where I'm
  going and when to leave home. I leave 3 hours before a plane takes off, 90 minutes before a ferry
  sails, 40 minutes before a train departs and 25 minutes before a bus does. Go by the departure
  itself (the new one, if it has changed), never by boarding or arrival. Offers, taxi receipts and
  other people's journeys don't count. Plans can change at short notice, so tell me within five
  minutes of the mail.
difficulty: medium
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
      mode: {type: label, hidden: true, description: the means of travel}
      place: {type: label, hidden: true, description: the destination}
      start: {type: time, hidden: true, description: when it starts}
sample: {random: 60}
outputs:
  journeys:
    description: "One item for each such mail, in order of arrival."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the mail's id}
      destination:
        type: label
        description: "the name of the town or city where the journey ends, as the mail spells it"
      leave_at: {type: time, description: "when to leave home, with the date"}
