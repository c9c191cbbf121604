# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me when a repository's `main` branch breaks and when it is fixed. Only results on `main` that
  are a success or a failure matter; treat every other webhook as if it had never come. Results
  arrive out of order and twice, so heed one only if it is newer than every result heeded so far for
  that repository: a higher run number, or the same run with a higher attempt.

  Every repository starts out healthy. A heeded failure breaks a healthy one, and a heeded success
  fixes a broken one. With each fix, tell me how long the breakage lasted by arrival times, how many
  heeded failures it held (the one that began it included), how many different runs they came from,
  and which tests failed in every one of them. A breakage that lasts to the end of the data gets no
  fix. I need to hear of a break or a fix within 30 seconds of the result arriving.
difficulty: hard
tags: [out-of-order, event-sequence, several-outputs]
inputs:
  ci_events:
    description: CI webhooks in order of arrival. Some come late, some twice and a few never.
    source: code_hosting/ci_runs.jsonl.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the webhook arrived (UTC)}
      repo: {type: label, description: the repository}
      branch: {type: label, description: the branch being tested}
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
sample: {consecutive: 2000}
outputs:
  broken:
    description: One item each time a healthy repository breaks, in order of arrival.
    deadline: 30
    due: at
    fields:
      at: {type: time, key: true, description: when the failure arrived}
      repo: {type: label, key: true, description: the repository}
      run: {type: number, description: the run that failed}
  fixed:
    description: One item each time a broken repository is fixed, in order of arrival.
    deadline: 30
    due: at
    fields:
      at: {type: time, key: true, description: when the success arrived}
      repo: {type: label, key: true, description: the repository}
      broken_s: {type: number, description: seconds since the failure that broke it arrived}
      failures: {type: number, description: how many heeded failures the breakage held}
      failed_runs: {type: number, description: how many different runs they came from}
      always_failed:
        type: json
        description: >
          the list of tests common to all those failures, in alphabetical order; may be empty
