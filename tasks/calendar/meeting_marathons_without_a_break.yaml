# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Find the stretches in which my calendar leaves me no proper break. Ignore all-day entries and
  events that I declined. A break is at least ten minutes in which no event is running; events with
  no break between them form one stretch, from the first start to the latest end. Mind that a short
  event can lie wholly inside a longer one. Report stretches that last two hours or more and hold at
  least two events, with the total of the free minutes inside them. Stretches at the start and the
  end of the data count as they stand.
difficulty: medium
tags: [gap-window, retrospective]
inputs:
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
      response: {type: label, description: "my answer to it: accepted, tentative or declined"}
sample: {consecutive: 300}
outputs:
  marathons:
    description: One item for each such stretch, in time order.
    fields:
      start: {type: time, key: true, description: when the stretch starts}
      end: {type: time, description: when it ends}
      events: {type: number, description: how many events it holds}
      free_min:
        type: number
        tolerance: 0.01
        description: minutes within it in which no event is running
