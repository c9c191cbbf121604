# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Pick out the voice memos in which I ask to be reminded of something (in whatever words), and work
  out when each reminder is due. Count from the day of the recording, in UTC, which is my time zone.
  A day of the week means the next such day after that one, so "Friday" said on a Friday is a week
  later. I never ask for one in so many hours or minutes. If I give no time of day, make it 09:00,
  even for "in three days". If I correct myself, go by the correction. Memos that only mention a day
  or a reminder, or say that I don't need one, give nothing. My calendar does the reminding, so just
  give it each due time within a minute of the memo.
difficulty: medium
tags: [filter, transform]
uses_model: audio
inputs:
  memos:
    description: >
      My voice memos, on all sorts of things. None asks for more than one reminder.
    source: home_speech/memos.csv
    time: {field: at}
    fields:
      id: {type: label, description: "the recording's id"}
      at: {type: time, description: "when it was said (UTC)"}
      clip: {type: audio, description: "a few seconds of English speech, as a WAV file"}
      days_ahead:
        type: number
        hidden: true
        description: "in how many days a reminder is wanted, if said so"
      weekday:
        type: number
        hidden: true
        description: "the day on which one is wanted, if said so; Monday is 0"
      clock: {type: label, hidden: true, description: "the time of day asked for, if any"}
sample: {random: 38}
outputs:
  reminders:
    description: >
      One item for each request, in the order of the memos.
    deadline: 60
    fields:
      id: {type: label, key: true, description: "the recording's id"}
      due: {type: time, description: "when to remind me"}
