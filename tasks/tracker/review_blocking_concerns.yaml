# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Show me the review comments in which the reviewer demands a change before the pull request may be
  merged, and what the demand is about: `security` (attacks, access, leaked secrets), `performance`
  (time or memory), `correctness` (wrong results), `tests` (missing or removed tests) or `docs`
  (missing documentation or changelog entries). Approvals, optional suggestions, objections being
  withdrawn and plain insults are not such demands. Show me each within five minutes of its being
  posted.
difficulty: easy
tags: [filter]
uses_model: text
inputs:
  comments:
    description: >
      Review comments on our pull requests, oldest first. Not every comment reaches this feed, and a
      few are not in English. Times are UTC.
    source: code_host_threads/reviews.csv
    time: {field: at}
    fields:
      id: {type: label, description: the comment's id}
      at: {type: time, description: when it was posted}
      pull: {type: number, description: the pull request's number}
      reviewer: {type: label, description: who wrote it}
      text: {type: text, description: the comment}
      concern: {type: label, hidden: true, description: the reason for blocking}
sample: {random: 38}
outputs:
  blockers:
    description: "One item for each such comment, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the comment's id}
      concern: {type: label, description: "security, performance, correctness, tests or docs"}
