# Frozen: every later release must read this file, and read it the same. Do not edit it.
nlsense: 1
description: >
  Report each reading above 100, at the café.
difficulty: easy
tags: [filter, heart]
agent: pulse
reference: heart/pulse.py
solver: ./solver.py
metric: accuracy
threshold: 0.95
sample: {consecutive: 200}
run_on: 1200
tick: 0.5
uses_model: text
limits: {timeout: 20, memory: 512, model_calls: 0, output_items: 50}
inputs:
  vitals:
    description: One reading a minute.
    source: ecg/heart_rate.json
    records: data.points
    missing: [-999, "?"]
    where: {strap: [a, b], worn: true}
    time: {field: at}
    fields:
      at: {type: time, format: "%d.%m.%Y %H:%M", timezone: Europe/Berlin}
      bpm: {type: number, column: Heart Rate, unit: bpm, decimal: ",", description: beats per minute}
      truth: {type: label, hidden: true}
      note: text
      moving: bool
      extra: json
      photo: image
      sound: audio
  contacts:
    items: [{name: Ada}]
    sample: false
  steps:
    source: {use: csv, path: steps.txt}
    time: {every: 60}
outputs:
  alerts:
    description: One for each such reading.
    ordered: false
    fields:
      at: {type: time, key: true, tolerance: 30}
      bpm: {type: number, tolerance: 2%, description: as read}
  totals:
    items: [{count: 3}]
  stored:
    source: ./expected.jsonl
