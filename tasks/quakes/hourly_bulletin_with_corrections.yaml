# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I publish a bulletin for each clock hour (UTC), with the number of seismic events that
  happened in it and the greatest magnitude. The trouble is that records reach me minutes to
  days after their events. A record is on time if it arrives less than 2 hours after the end of
  the hour in which its event happened. An hour's bulletin covers exactly its on-time records,
  and an hour that has none gets no bulletin. Publish a bulletin when its 2 hours are up: no more
  than a minute before, and at most five minutes after, whether or not another record has come. When
  the data ends, publish the hours that are still waiting with what they have.

  Throw away a record that arrives 48 hours or more after the end of its hour. Any other late
  record is added to its hour's figures, but is worth a correction only if the hour had no
  record before it, or if its magnitude is higher than all that the hour has so far, on time or
  late. A correction gives the hour's figures as they then stand, so its count includes the late
  records that were added without one. Send it within five minutes of the record's arrival.
difficulty: hard
tags: [out-of-order, time-window, several-outputs]
inputs:
  events:
    description: >
      One record for each seismic event, in the order of arrival (`updated`), which is not the
      order in which the events happened (`at`).
    source: usgs_quakes/events.csv.gz
    time: {field: updated}
    fields:
      id: {type: label, description: the event's unique id}
      at: {type: time, description: "when it happened, UTC"}
      updated: {type: time, description: "when this record of it arrived, UTC"}
      magnitude:
        type: number
        description: its magnitude; that of a very small event can be negative
sample: {consecutive: 700}
tick: 60
outputs:
  bulletins:
    description: One item for each hour with an on-time record, in the order of the hours.
    deadline: 300
    early: 60
    fields:
      hour: {type: time, key: true, description: the start of the hour}
      events: {type: number, description: how many on-time records it has}
      max_magnitude: {type: number, description: the greatest magnitude among them}
  corrections:
    description: One item for each late record that is worth it, in the order of arrival.
    deadline: 300
    fields:
      id: {type: label, key: true, description: the id of the late record}
      hour: {type: time, description: the start of the hour in which its event happened}
      events: {type: number, description: "the hour's count, this record included"}
      max_magnitude:
        type: number
        description: the hour's greatest magnitude, this record included
