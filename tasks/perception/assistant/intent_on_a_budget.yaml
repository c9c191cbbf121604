# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Tell me which of my assistant's 150 intents each request has, within 5 seconds, which is before
  the next request comes. You have five examples of each intent. A recording has 200 requests
  in a random order. Each has one of the intents, and all intents are about equally common.

  I can pay for only 40 calls to a language model in a recording. Shown a request and the names to choose
  from, the model picks the right one about nine times in ten, and asking again does not change its
  mind. Unused calls earn nothing.

  The score is the F1 score of each intent, averaged over the intents. Only your first answer for a
  request can be right, and a late one is wrong.
difficulty: easy
tags: [text, classification, model-budget]
uses_model: text
recordings: {by: recording, practice: [val-1, val-2, val-3]}
inputs:
  examples:
    description: Five requests for each of the 150 intents.
    source: {use: clinc150, splits: [train], per_intent: 5, out_of_scope: 0}
    sample: false
    fields:
      text: {type: text, description: the request}
      intent: {type: label, description: "the name of what it asks for"}
  requests:
    description: What people ask, in English, as crowd workers typed it. No request comes twice.
    source:
      use: clinc150
      part: [0, 0.25]
      min_words: 4
      out_of_scope: 0
      size: 200
      max_recordings: 5
    time: {every: 10}
    fields:
      id: {type: number, description: "the request's number in the recording, from 1"}
      text: {type: text, description: the request}
      intent: {type: label, hidden: true, description: the request's true intent}
outputs:
  intents:
    description: One item for each request, due when the request arrives.
    deadline: 5
    fields:
      id: {type: number, key: true, description: the request's id}
      intent: {type: label, description: "the intent's name, as in the examples"}
metric: f1
limits: {model_calls: 40}
threshold: 0.79
baselines: {lazy: 0.01, solution: 0.83}
