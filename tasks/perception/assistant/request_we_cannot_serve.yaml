# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  My assistant can do 150 things, called intents, in banking, travel, cooking, cars, small talk and
  more. Flag each request that is none of them, within 5 seconds, so that the assistant can say so
  instead of guessing. You have ten examples of each intent, and none of what it cannot do, which may
  be anything, and is often close to something that it can. A recording has 300 requests in a random
  order, about 15% of which cannot be served. There is no model to ask.

  The score is F1: twice the right flags, divided by the number of such requests plus the number of
  flags. A late flag is a false one.
difficulty: easy
tags: [text, anomaly-detection]
recordings: {by: recording, practice: [val-1, val-2]}
inputs:
  examples:
    description: Ten requests for each of the 150 intents.
    source: {use: clinc150, splits: [train], per_intent: 10, out_of_scope: 0}
    sample: false
    fields:
      text: {type: text, description: the request}
      intent: {type: label, description: "the name of what it asks for"}
  requests:
    description: What people ask, in English, as crowd workers typed it. No request comes twice.
    source:
      use: clinc150
      rare: [oos]
      rare_share: 0.15
      size: 300
      max_recordings: 3
    time: {every: 10}
    fields:
      id: {type: number, description: "the request's number in the recording, from 1"}
      text: {type: text, description: the request}
      in_scope:
        type: bool
        hidden: true
        description: false if the request fits none of the intents, and so must be flagged
outputs:
  flags:
    description: One item for each request that cannot be served, due when the request arrives.
    deadline: 5
    fields:
      id: {type: number, key: true, description: the request's id}
limits: {model_calls: 0}
threshold: 0.66
baselines: {lazy: 0.26, solution: 0.70}
