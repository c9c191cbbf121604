# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  CI webhooks arrive twice or out of order, and my status board keeps jumping backwards. Pass on a
  webhook only if it takes its run (a repository and a run number) further than everything passed on
  for that run so far. A higher attempt is always further, whatever its status; within an attempt
  the order is queued, in_progress, completed. The first webhook seen for a run always goes through,
  and stages may be skipped. The board is live, so hold no webhook for more than ten seconds.
difficulty: easy
tags: [out-of-order, deduplication]
inputs:
  ci_events:
    description: CI webhooks in order of arrival. Some come late, some twice and a few never.
    source: code_hosting/ci_runs.jsonl.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the webhook arrived (UTC)}
      repo: {type: label, description: the repository}
      run:
        type: number
        description: the run's number within its repository; newer runs have higher numbers
      attempt:
        type: number
        description: 1 at first, and one more each time the same run is retried
      status: {type: label, description: "queued, in_progress or completed"}
      conclusion: {type: label, description: "success, failure or cancelled; null unless completed"}
sample: {consecutive: 500}
outputs:
  board_updates:
    description: One item for each webhook passed on, in order of arrival.
    deadline: 10
    fields:
      repo: {type: label, key: true, description: the repository}
      run: {type: number, key: true, description: the run's number}
      attempt: {type: number, description: the attempt}
      state:
        type: label
        description: the conclusion if the status is completed, otherwise the status
