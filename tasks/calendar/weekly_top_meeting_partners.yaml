# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Who takes up my week? For each week, Monday to Sunday (UTC), list the three people with whom I
  have the most meeting time. Count only events that I accepted (not tentative ones) and that are
  not all-day, in the week in which they start. Share each event's length equally among the other
  people in it, rounding each share down to whole minutes: 50 minutes with three people gives each
  16. Overlapping events all count in full. On equal minutes, the person with more of those events
  goes first, and then the alphabet decides. List fewer if I met fewer people, and include the
  partial first and last weeks. A week's list is due at the midnight that ends its Sunday, and I
  want it by 01:00, even if no event has come by then. The last one is due when the data ends.
difficulty: medium
tags: [top-k, time-window]
inputs:
  agenda:
    description: >
      My calendar's events, each delivered once, at its start. They can overlap or start together.
    source: work_calendar/agenda.jsonl.gz
    time: {field: start}
    fields:
      event: {type: label, description: the event's unique id}
      start: {type: time, description: when it starts (UTC)}
      end: {type: time, description: when it ends (UTC)}
      all_day: {type: bool, description: true for an all-day entry}
      response: {type: label, description: "my answer to it: accepted, tentative or declined"}
      people: {type: json, description: the list of the other people in it; may be empty}
sample: {consecutive: 700}
tick: 1800
outputs:
  top_partners:
    description: One item for each listed person, by week and then by rank.
    deadline: 3600
    fields:
      week: {type: label, key: true, description: "the week's Monday, as YYYY-MM-DD"}
      rank: {type: number, key: true, description: "1, 2 or 3"}
      person: {type: label, description: the person}
      minutes: {type: number, description: their minutes that week}
