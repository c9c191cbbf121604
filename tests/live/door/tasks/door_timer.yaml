nlsense: 1
description: >
  Tell me when a door of the clean room has stood open for two seconds. A repeated `open` does not
  restart the time.
inputs:
  door:
    time: {field: at}
    fields: {at: time, name: label, state: label}
    items:
      - {at: "2026-01-05T08:00:00.300+00:00", name: outer, state: open}
      - {at: "2026-01-05T08:00:00.900+00:00", name: inner, state: open}
      - {at: "2026-01-05T08:00:01.400+00:00", name: outer, state: open}
      - {at: "2026-01-05T08:00:02.700+00:00", name: inner, state: closed}
      - {at: "2026-01-05T08:01:10.000+00:00", name: outer, state: closed}
      - {at: "2026-01-05T08:03:00.100+00:00", name: inner, state: open}
run_on: 60
tick: 0.25
outputs:
  alerts:
    deadline: 0.5
    early: 0
    due: due
    fields:
      name: {type: label, key: true}
      opened_at: {type: time, key: true}
      due: {type: time, hidden: true}
    items:
      - {name: outer, opened_at: "2026-01-05T08:00:00.300+00:00", due: "2026-01-05T08:00:02.300+00:00"}
      - {name: inner, opened_at: "2026-01-05T08:03:00.100+00:00", due: "2026-01-05T08:03:02.100+00:00"}
