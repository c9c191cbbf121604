# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Follow what a person is talking to my assistant about, so that the right screen is showing. Name
  the topic of each request within 5 seconds, which is before the next request comes. A recording
  has 100 requests. The person stays on a topic for 1 to 4 requests, and then moves to any other.
  The requests are real, and that order is simulated. The ten topics are banking, credit_cards,
  kitchen_and_dining, home (music, lists, calendar, orders and devices), auto_and_commute, travel,
  utility (time, weather, calls, sums and words), work, small_talk, and meta (the assistant's
  settings, and replies such as yes or cancel). You have 15 examples of each.

  I can pay for only 20 calls to a language model in a recording. Shown a request and the names to choose
  from, the model picks the right one about nine times in ten, and asking again does not change its
  mind. Unused calls earn nothing.

  The score is the F1 score of each topic, averaged over the ten. Only your first answer for a
  request can be right, and a late one is wrong.
difficulty: easy
tags: [text, classification, model-budget]
uses_model: text
recordings: {by: recording, practice: [val-1, val-2, val-3, val-4, val-5, val-6]}
inputs:
  examples:
    description: Fifteen requests on each topic.
    source: {use: clinc150, splits: [train], per_intent: 1, out_of_scope: 0}
    sample: false
    fields:
      text: {type: text, description: the request}
      topic: {type: label, column: domain, description: its topic}
  requests:
    description: What people ask, in English, as crowd workers typed it. No request comes twice.
    source:
      use: clinc150
      part: [0.25, 0.55]
      min_words: 4
      out_of_scope: 0
      topic_length: [1, 4]
      size: 100
      max_recordings: 8
    time: {every: 10}
    fields:
      id: {type: number, description: "the request's number in the recording, from 1"}
      text: {type: text, description: the request}
      topic: {type: label, column: domain, hidden: true, description: the request's true topic}
outputs:
  topics:
    description: One item for each request, due when the request arrives.
    deadline: 5
    fields:
      id: {type: number, key: true, description: the request's id}
      topic: {type: label, description: "the topic's name, as in the examples"}
metric: f1
limits: {model_calls: 20}
threshold: 0.83
baselines: {lazy: 0.09, solution: 0.88}
