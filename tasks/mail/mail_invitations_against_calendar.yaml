# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Check each invitation (a mail proposing that I attend a meeting, call or meal at a given time)
  against my calendar. If the proposed slot overlaps an entry, decline it and name that entry, the
  one that starts first if there are several, with the minutes by which that entry and the slot
  overlap. Otherwise accept it. A slot that begins just as an entry ends, or ends just as one
  begins, doesn't overlap. Judge each invitation against the calendar as delivered: accepting one
  doesn't add to it. Accounts of past meetings, cancellations and travel bookings aren't
  invitations. People are waiting to hear, so decide within 10 minutes of the mail.
difficulty: hard
tags: [table-lookup, several-outputs]
uses_model: text
inputs:
  calendar:
    description: "My calendar, delivered before any mail."
    source: personal_inbox/calendar.csv
    sample: false
    fields:
      title: {type: label, description: the entry's name}
      start: {type: time, description: when it starts}
      end: {type: time, description: when it ends}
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
      start: {type: time, hidden: true, description: when it starts}
      end: {type: time, hidden: true, description: when it ends}
sample: {random: 60}
outputs:
  accepted:
    description: "The invitations that fit, in order of arrival."
    deadline: 600
    fields:
      id: {type: label, key: true, description: the mail's id}
      start: {type: time, description: the start of the proposed slot}
      end: {type: time, description: its end}
  declined:
    description: "The invitations that clash, in order of arrival."
    deadline: 600
    fields:
      id: {type: label, key: true, description: the mail's id}
      clashes_with: {type: label, description: the title of the calendar entry}
      overlap_minutes:
        type: number
        description: "the length of the overlap with that entry, in minutes"
