# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep my appointment book from my texts. It starts empty and holds at most one appointment for each
  sender. When a business or public office confirms, moves or reminds me of an appointment of mine
  (I'm Nora Vale, and my cat's count as mine), `add` it if the book has none for that sender, `move`
  it if the book has another time, and do nothing if the book already has that time. When the sender
  calls it off, `remove` it, or do nothing if the book has none. Appointments never drop out by
  themselves. Offers of free slots, deliveries, public works and other people's appointments don't
  go in the book. Make each change within ten minutes of its text, so that I don't double-book.
difficulty: medium
tags: [deduplication, event-sequence]
uses_model: text
inputs:
  texts:
    description: >
      The text messages that reach my phone, oldest first: couriers, my bank (FernBank), sign-in
      codes, appointments, advertising, people I know, and scams. Some are not in English. Dates in
      them are in 2026 and every time is UTC.
    source: phone_texts/texts.csv
    time: {field: at}
    fields:
      id: {type: label, description: the message's id}
      at: {type: time, description: when it arrived}
      sender: {type: label, description: the name or number that the phone shows}
      text: {type: text, description: the message}
      kind: {type: label, hidden: true, description: what sort of message it is}
      status: {type: label, hidden: true, description: the state that it reports}
      when: {type: time, hidden: true, description: the appointment's start}
sample: {random: 60}
outputs:
  edits:
    description: "One item for each change to the book, in order."
    deadline: 600
    fields:
      id: {type: label, key: true, description: the message's id}
      action: {type: label, description: "add, move or remove"}
      starts_at:
        type: time
        description: "the appointment's new start; for remove, the start that the book held"
