# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Warn me when I show a secret while sharing my screen. A secret is a readable `password`, an
  `api_key` (access tokens count) or a full payment `card_number`, in any program, even if it looks
  like a test value; a screenshot shows at most one. Masked values, placeholders, mere talk of
  secrets, parcel numbers and commit ids are not secrets. I am not sharing until the sharing stream
  says so, and a change at the very time of a screenshot comes before that screenshot. Don't nag:
  stay quiet if the screenshot just before this one was taken during the same share and showed the
  same kind of secret. Every second counts, so warn me within 10 seconds of the screenshot.
difficulty: hard
tags: [stream-join, deduplication]
uses_model: image
inputs:
  sharing:
    description: >
      One item each time I start or stop sharing. Every start begins a new share.
    source: drawn_screens/sharing.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it happened (UTC)"}
      meeting: {type: label, description: "the meeting that I start sharing with; null when I stop"}
  screenshots:
    description: >
      A screenshot (a drawing) of the window in front every 2 minutes.
    source: drawn_screens/desktop.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      screenshot: {type: image, description: "one window"}
      secret: {type: label, hidden: true, description: "the kind of secret shown, if any"}
sample: {consecutive: 56}
outputs:
  warnings:
    description: >
      One item for each warning, oldest first.
    due: at
    deadline: 10
    fields:
      at: {type: time, key: true, description: "the screenshot's time"}
      secret: {type: label, key: true, description: "password, api_key or card_number"}
      meeting: {type: label, description: "the meeting that could see it"}
