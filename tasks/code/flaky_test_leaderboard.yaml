# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep a leaderboard of our flakiest tests. When a success arrives for a run (a repository and a run
  number), every test that failed in the failures received so far for that run gets one point,
  however many attempts it failed in. That closes the run: ignore any webhook for it that comes
  afterwards, repeats and late failures alike. Tests of the same name share one score across
  repositories, and all start at zero.

  The leaderboard is the three tests with the most points, ties in alphabetical order, or fewer
  while fewer have any. After awarding a success's points, send me the leaderboard if its names or
  their order have changed; a change in points alone is not news. It should reach me within a minute
  of that success.
difficulty: medium
tags: [top-k, running-aggregate, deduplication]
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
      conclusion: {type: label, description: "success, failure or cancelled; null unless completed"}
      failed_tests:
        type: json
        description: the list of tests that failed; empty unless the conclusion is failure
sample: {consecutive: 1500}
outputs:
  leaderboard:
    description: One item each time the leaderboard changes, in order.
    deadline: 60
    due: at
    fields:
      at: {type: time, key: true, description: when the success arrived}
      tests: {type: json, description: "the list of test names, flakiest first"}
      points: {type: json, description: "the list of their points, in the same order"}
