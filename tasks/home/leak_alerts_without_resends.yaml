# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Pass on every message in which a water sensor says it is wet, but spare me the resends. A message
  is a resend when another message from the same sensor with the same counter arrived at most two
  minutes before it, whether or not that one was itself a resend. After a longer pause the same
  counter counts as a new message. Nothing has been heard before the first item. Water does damage
  fast, so pass a message on within ten seconds.
difficulty: easy
tags: [deduplication, filter]
inputs:
  leak_messages:
    description: Radio messages from five water sensors, in order of arrival, repeats included.
    source: home_sensors/leaks.csv.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the hub received the message (UTC)}
      sensor: {type: label, description: where the sensor lies}
      counter:
        type: number
        description: the sensor's message counter, 0 to 15; it wraps round and sometimes resets
      wet: {type: bool, description: true when the sensor detects water}
sample: {consecutive: 600}
outputs:
  leak_alerts:
    description: One item for each wet message that is not a resend, in order of arrival.
    deadline: 10
    fields:
      received_at: {type: time, key: true, description: when the message arrived}
      sensor: {type: label, key: true, description: where the sensor lies}
      counter: {type: number, description: the message's counter}
