# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Nudge me if I am not in an online meeting's call five minutes after it starts. This is only for
  events that I accepted (tentative is not enough), whose place is `online` and that are not
  all-day. I am in one call at most, and in none at first: joining a call, which I often do before
  the event starts, takes me out of any other, and a `left` matters only if it is for the call that
  I am in. Joining or leaving exactly at the five-minute mark happens before the check. If I am in
  another event's call at the mark, say which. The clock runs on for an hour after the last item, so
  the last meetings are checked too. Nudge me no sooner than the mark, and at most four minutes
  after it.
difficulty: medium
tags: [silence, stream-join]
inputs:
  calls:
    description: One item each time I join or leave an event's video call.
    source: work_calendar/calls.csv
    time: {field: at}
    fields:
      at: {type: time, description: when it happened (UTC)}
      event: {type: label, description: the id of the event that the call belongs to}
      action: {type: label, description: joined or left}
  agenda:
    description: >
      My calendar's events, each delivered once, at its start. They can overlap or start together.
    source: work_calendar/agenda.jsonl.gz
    time: {field: start}
    fields:
      event: {type: label, description: the event's unique id}
      title: {type: text, description: its title}
      start: {type: time, description: when it starts (UTC)}
      end: {type: time, description: when it ends (UTC)}
      all_day: {type: bool, description: true for an all-day entry}
      place: {type: label, description: "a place's name, or online; null when none is given"}
      response: {type: label, description: "my answer to it: accepted, tentative or declined"}
sample: {consecutive: 700}
run_on: 3600
tick: 120
outputs:
  nudges:
    description: One item for each nudge, in any order.
    ordered: false
    deadline: 240
    early: 5
    due: at
    fields:
      event: {type: label, key: true, description: the id of the meeting that I am missing}
      at: {type: time, description: five minutes after its start}
      stuck_in:
        type: label
        description: the id of the event whose call I am in; null if I am in none
