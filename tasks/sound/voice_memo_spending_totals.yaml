# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I mutter what I spend into my phone. For each memo about money that I myself have actually paid,
  give me what I paid in all, its category, and my total in that category so far, this memo included
  and starting from zero. The categories are `food` (groceries, meals and drinks), `transport`
  (fares, fuel and parking), `health` (medicines, dressings, check-ups and treatment) and `fun`
  (outings, shows and games). If I correct myself, go by the correction. Prices I merely mention,
  plans and reminders to pay, money I receive and what others paid are not spending. Answer within a
  minute of the memo, while I still have the phone out.
difficulty: medium
tags: [running-aggregate, filter]
uses_model: audio
inputs:
  memos:
    description: >
      My voice memos, on all sorts of things. None holds more than one expense.
    source: home_speech/memos.csv
    time: {field: at}
    fields:
      id: {type: label, description: "the recording's id"}
      at: {type: time, description: "when it was said (UTC)"}
      clip: {type: audio, description: "a few seconds of English speech, as a WAV file"}
      euros: {type: number, hidden: true, description: "what I paid, if anything"}
      category: {type: label, hidden: true, description: "what it was for"}
sample: {random: 36}
outputs:
  expenses:
    description: >
      One item for each memo of an expense, oldest first.
    deadline: 60
    fields:
      id: {type: label, key: true, description: "the recording's id"}
      euros: {type: number, description: "what I paid in all, in euros"}
      category: {type: label, description: "food, transport, health or fun"}
      category_total: {type: number, description: "the running total of that category, in euros"}
