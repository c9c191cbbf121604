# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Some apps post the same notification again and again. Hide a notification if I was shown an
  identical one less than ten minutes earlier; at exactly ten minutes, show it. Identical means the
  same app, the same thread (or none on both) and exactly the same text, capitals included. Hidden
  ones do not prolong the ten minutes. Show all the others, each with the number of identical ones
  that were hidden since it was last shown. Nothing has been shown before the first item. Don't
  delay the ones that you show by more than five seconds.
difficulty: easy
tags: [deduplication]
inputs:
  notifications:
    description: Every notification that an app posts.
    source: phone_usage/notifications.csv.gz
    time: {field: at}
    fields:
      id: {type: label, description: the notification's unique id}
      at: {type: time, description: when it was posted (UTC)}
      app: {type: label, description: the app that posted it}
      thread:
        type: label
        description: the conversation's name within that app; null unless it is a chat message
      text: {type: text, description: what it says}
sample: {consecutive: 500}
outputs:
  shown:
    description: One item for each notification that is shown, in order of arrival.
    deadline: 5
    fields:
      id: {type: label, key: true, description: the notification's id}
      hidden_before:
        type: number
        description: identical ones hidden since the last showing; 0 the first time
