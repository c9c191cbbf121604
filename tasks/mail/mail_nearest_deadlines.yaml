# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  At the end of each calendar day on which any mail arrived, the last such day included, show me my
  three nearest deadlines. A deadline comes from a bill that I'm asked to pay, or from a person
  asking me to do something by a certain day; invitations, journeys, offers and withdrawn requests
  set none. Consider all the mail received up to the end of that day, each mail on its own (I never
  tick anything off), but only deadlines that fall after that day. Between equal deadlines the mail
  that came first wins. If there are fewer than three, show those there are. I want the list by half
  past midnight at the latest, and the last day's when the mail ends.
difficulty: hard
tags: [top-k, time-window]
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
sample: {random: 50}
tick: 600
outputs:
  deadlines:
    description: "Up to three items for each day, one for each deadline shown, in any order."
    ordered: false
    due: ends_at
    deadline: 1800
    fields:
      day: {type: label, key: true, description: "the day that is ending, as YYYY-MM-DD"}
      id: {type: label, key: true, description: the id of the mail that set the deadline}
      days_left:
        type: number
        description: "days from that day to the deadline, 1 for the next day"
      ends_at: {type: time, hidden: true, description: the midnight that ends the day}
