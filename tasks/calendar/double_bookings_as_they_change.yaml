# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep track of my double bookings as the calendar syncs. It starts empty. Apply a revision only if
  its number is higher than any received so far for that event, cancellations included; the first
  one seen for an event applies whatever its number. Two events clash while both are confirmed and
  busy and their times overlap. One that ends just as the other starts does not overlap it, and it
  makes no difference whether the events are already in the past.

  After applying each revision, tell me about every event that the revised one clashes with now but
  did not just before, and separately about every one that it clashed with just before but no longer
  does. A clash that carries on through a revision is not news, even if the overlap changes. I want
  to know within a minute of the revision's arrival.
difficulty: hard
tags: [out-of-order, several-outputs]
inputs:
  changes:
    description: >
      Revisions of calendar events, in order of arrival. Each holds the event's whole state. Some
      arrive hours late, and some twice.
    source: work_calendar/changes.csv.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the revision arrived (UTC)}
      event: {type: label, description: the event's id}
      revision:
        type: number
        description: 1 when the event is created, and one more with each edit
      status: {type: label, description: confirmed or cancelled}
      start: {type: time, description: when the event starts (UTC)}
      end: {type: time, description: when it ends (UTC)}
      busy: {type: bool, description: true if it blocks my time}
sample: {consecutive: 500}
outputs:
  new_clashes:
    description: One item for each clash that a revision creates, in any order.
    ordered: false
    deadline: 60
    due: at
    fields:
      at: {type: time, key: true, description: when the revision arrived}
      event: {type: label, key: true, description: the revised event}
      other: {type: label, key: true, description: the event that it now clashes with}
      overlap_min: {type: number, tolerance: 0.01, description: "how long they overlap, in minutes"}
  cleared_clashes:
    description: One item for each clash that a revision ends, in any order.
    ordered: false
    deadline: 60
    due: at
    fields:
      at: {type: time, key: true, description: when the revision arrived}
      event: {type: label, key: true, description: the revised event}
      other: {type: label, key: true, description: the event that it no longer clashes with}
