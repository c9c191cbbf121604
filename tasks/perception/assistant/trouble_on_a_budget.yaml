# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Most requests to my assistant are routine, but a few come from someone in trouble. Page me about
  each of those within 5 seconds, which is before the next request comes, and say what the trouble
  is. Of the assistant's 150 intents, these nine are trouble: account_blocked, card_declined,
  damaged_card, find_phone, freeze_account, jump_start, lost_luggage, report_fraud and
  report_lost_card. You have two examples of each of the 150. A recording has 200 requests in a
  random order, about 6% of which are trouble.

  I can pay for only 6 calls to a language model in a recording. Shown a request and the names to choose
  from, the model picks the right one about nine times in ten, and asking again does not change its
  mind. Unused calls earn nothing.

  The score is F1: twice the right pages, divided by the number of requests about trouble plus the
  number of pages. A page that is late, or names the wrong intent, is a false one.
difficulty: easy
tags: [text, event-detection, model-budget]
uses_model: text
recordings: {by: recording, practice: [val-1, val-2, val-3, val-4, val-5, val-6]}
inputs:
  examples:
    description: Two requests for each of the 150 intents, routine ones too.
    source: {use: clinc150, splits: [train], per_intent: 2, out_of_scope: 0}
    sample: false
    fields:
      text: {type: text, description: the request}
      intent: {type: label, description: "the name of what it asks for"}
  requests:
    description: What people ask, in English, as crowd workers typed it. No request comes twice.
    source:
      use: clinc150
      part: [0.55, 1]
      min_words: 4
      out_of_scope: 0
      rare:
        - account_blocked
        - card_declined
        - damaged_card
        - find_phone
        - freeze_account
        - jump_start
        - lost_luggage
        - report_fraud
        - report_lost_card
      rare_share: 0.06
      size: 200
    time: {every: 10}
    fields:
      id: {type: number, description: "the request's number in the recording, from 1"}
      text: {type: text, description: the request}
      intent:
        type: label
        column: rare_intent
        hidden: true
        description: the request's intent if it is one to page for; otherwise null
outputs:
  pages:
    description: One item for each request about trouble, due when the request arrives.
    deadline: 5
    fields:
      id: {type: number, key: true, description: the request's id}
      intent: {type: label, key: true, description: one of the nine intents}
limits: {model_calls: 6}
threshold: 0.81
baselines: {lazy: 0.02, solution: 0.86}
