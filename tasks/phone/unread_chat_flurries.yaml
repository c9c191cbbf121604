# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Sum up the flurries of chat messages that I miss. Messages in one thread of one app form a flurry
  as long as each comes at most three minutes after the one before. Bringing an app to the screen
  ends the flurries in all its threads, and messages that arrive while it is on the screen are read
  at once, so they belong to no flurry. Notifications with no thread are not chat. Report flurries
  of three messages or more, including those that I ended by opening the app and those cut short by
  the start or the end of the data. The screen is off until the first foreground item, and a
  foreground change in the same second as a message happens first. Tell me within two minutes of a
  flurry being over, whether three minutes of quiet, my opening the app or the end of the data ended
  it.
difficulty: medium
tags: [gap-window, stream-join]
inputs:
  foreground:
    description: >
      One item each time the app on the screen changes. That app stays on the screen until the next
      item.
    source: phone_usage/foreground.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when the change happened (UTC)}
      app: {type: label, description: the app now on the screen; null when the screen went off}
  notifications:
    description: Every notification that an app posts.
    source: phone_usage/notifications.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when it was posted (UTC)}
      app: {type: label, description: the app that posted it}
      thread:
        type: label
        description: the conversation's name within that app; null unless it is a chat message
sample: {consecutive: 1500}
tick: 60
outputs:
  flurries:
    description: One item for each flurry, in any order.
    ordered: false
    deadline: 120
    fields:
      app: {type: label, key: true, description: the app}
      thread: {type: label, key: true, description: the conversation}
      first_at: {type: time, key: true, description: when its first message was posted}
      last_at: {type: time, description: when its last message was posted}
      messages: {type: number, description: how many messages it holds}
