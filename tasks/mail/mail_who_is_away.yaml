# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Whenever a mail tells me that its sender is away from work at the moment (holiday, leave, illness,
  a course or a trip), note the first day they are back and the address they tell me to write to
  meanwhile. Give null for either if the mail doesn't provide it. Someone who is already back
  doesn't count. Make the note within 10 minutes, before I write to them again.
difficulty: easy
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
      date: {type: label, hidden: true, description: the deadline or the day of return}
      stand_in: {type: label, hidden: true, description: who covers}
sample: {random: 60}
outputs:
  absences:
    description: "One item for each such mail, in order."
    deadline: 600
    fields:
      id: {type: label, key: true, description: the mail's id}
      back_on: {type: label, description: "their first day back, as YYYY-MM-DD, or null"}
      stand_in: {type: label, description: "the mail address of whoever covers for them, or null"}
