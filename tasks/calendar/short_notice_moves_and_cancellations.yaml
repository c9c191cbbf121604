# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me when a meeting is moved or cancelled at short notice. A revision is a cancellation if its
  status is cancelled, and otherwise a move if it has a previous start that differs from its start;
  new events and other edits do not interest me. The notice is the time from when the organiser made
  the change to the earlier of the previous and the new start. It is short when it is under 24
  hours, which includes zero and negative notice. Judge each revision on its own, even if a later
  one arrived first, but never report the same revision of an event twice. Let me know within a
  minute of the revision arriving.
difficulty: easy
tags: [filter, deduplication]
inputs:
  changes:
    description: >
      Revisions of calendar events, in order of arrival. Each holds the event's whole state. Some
      arrive hours late, and some twice.
    source: work_calendar/changes.csv.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the revision arrived (UTC)}
      changed_at: {type: time, description: when the organiser made it (UTC)}
      event: {type: label, description: the event's id}
      revision:
        type: number
        description: 1 when the event is created, and one more with each edit
      status: {type: label, description: confirmed or cancelled}
      start: {type: time, description: when the event starts (UTC)}
      previous_start:
        type: time
        description: its start in the revision before (UTC); null in revision 1
sample: {consecutive: 600}
outputs:
  short_notice:
    description: One item for each such revision, in order of arrival.
    deadline: 60
    fields:
      event: {type: label, key: true, description: the event's id}
      revision: {type: number, key: true, description: the revision's number}
      kind: {type: label, description: moved or cancelled}
      notice_hours: {type: number, tolerance: 0.01, description: "the notice, in hours"}
