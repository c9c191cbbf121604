# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Show me when a notification lured me into an app. Each time an app comes to the screen, look at
  the notifications that it posted in the two minutes before, from exactly two minutes earlier up to
  and including that same second. Leave out any that already counted for an earlier opening. If some
  remain, they all count for this opening: report it, with how many there were and how long I held
  out after the earliest of them. It makes no difference what was on the screen when a notification
  was posted. Tell me within ten seconds of the opening, while I am still looking at the app.
difficulty: medium
tags: [stream-join, event-sequence]
inputs:
  notifications:
    description: Every notification that an app posts.
    source: phone_usage/notifications.csv.gz
    time: {field: at}
    fields:
      id: {type: label, description: the notification's unique id}
      at: {type: time, description: when it was posted (UTC)}
      app: {type: label, description: the app that posted it}
  foreground:
    description: >
      One item each time the app on the screen changes. That app stays on the screen until the next
      item.
    source: phone_usage/foreground.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the change happened (UTC)}
      app: {type: label, description: the app now on the screen; null when the screen went off}
sample: {consecutive: 1200}
outputs:
  prompted_opens:
    description: One item for each prompted opening, in time order.
    deadline: 10
    due: at
    fields:
      at: {type: time, key: true, description: when the app came to the screen}
      app: {type: label, description: the app}
      notifications: {type: number, description: how many notifications count for this opening}
      waited_s: {type: number, description: seconds from the earliest of them to the opening}
