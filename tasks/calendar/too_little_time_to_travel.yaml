# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Warn me when I cannot get from one appointment to the next in time. Only events that I must attend
  in person matter: not declined, not all-day, and with a place other than `online`. Treat the rest,
  and those with no place, as if they were not there. Compare each in-person event with the last one
  delivered before it, even if an earlier one ends later. If they are at different places, I have
  from the earlier one's end to the later one's start, which is negative when they overlap, and I
  need the journey time from the table, or 30 minutes for a pair that is not listed. Warn me when I
  have less than I need; exactly enough is fine. Two events at the same place never give a warning.
  Warn me within a minute of the later event being delivered, so that I can say I am running late.
difficulty: medium
tags: [table-lookup, event-sequence]
inputs:
  travel:
    description: >
      Journey times, the same in both directions, each pair listed once. Delivered whole, at the
      start.
    source: work_calendar/travel.csv
    sample: false
    fields:
      place_a: {type: label, description: one end of the journey}
      place_b: {type: label, description: the other end}
      minutes: {type: number, description: "how long it takes, in minutes"}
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
sample: {consecutive: 300}
outputs:
  travel_warnings:
    description: One item for each warning, in the order of the later events.
    deadline: 60
    fields:
      event: {type: label, key: true, description: the id of the event that I would be late for}
      coming_from: {type: label, description: the place of the event before it}
      short_min:
        type: number
        tolerance: 0.01
        description: the minutes that I need minus the minutes that I have
