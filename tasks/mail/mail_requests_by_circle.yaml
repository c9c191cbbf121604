# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Turn my mail into to-do lists. A mail makes a to-do when a person asks me to do something for
  them, other than pay a bill or attend a meeting, call or meal. Advertising, away messages and
  requests that are being withdrawn make none. Look the sender's address up in my contacts, ignoring
  upper and lower case. To-dos from contacts in my work circle go on the work list; all the rest,
  those from strangers too, go on the other list. Show the contact's name and the day by which I
  have to do it. A to-do should be on its list within 10 minutes of the mail.
difficulty: medium
tags: [table-lookup, several-outputs]
uses_model: text
inputs:
  contacts:
    description: "My address book, delivered before any mail."
    source: personal_inbox/contacts.csv
    sample: false
    fields:
      address: {type: text, description: the mail address}
      name: {type: label, description: the person's name}
      circle: {type: label, description: work or home}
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
sample: {random: 60}
outputs:
  work_list:
    description: "To-dos from work contacts, in order of arrival."
    deadline: 600
    fields:
      id: {type: label, key: true, description: the mail's id}
      name:
        type: label
        description: "the sender's name as my contacts give it, or null for a stranger"
      due: {type: label, description: "my deadline, as YYYY-MM-DD, or null if none is given"}
  other_list:
    description: "All other to-dos, in order of arrival."
    deadline: 600
    fields:
      id: {type: label, key: true, description: the mail's id}
      name:
        type: label
        description: "the sender's name as my contacts give it, or null for a stranger"
      due: {type: label, description: "my deadline, as YYYY-MM-DD, or null if none is given"}
