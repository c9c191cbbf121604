# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me whenever a pull request's state changes. A comment either approves the pull request
  (however rudely), blocks it (demands a change before it may be merged), or does neither
  (questions, optional suggestions, remarks, plain insults). Each reviewer's latest approval or
  block on a pull request stands; a comment that does neither leaves it as it is. A pull request is
  `blocked` while any reviewer's block stands, `ready` when none does and at least two reviewers
  approve, and `waiting` otherwise. Each starts out waiting, with no verdicts, and that start is not
  a change. A pull request stays open once it is ready, so its state can change again. I want to
  hear within a minute of the comment that changes the state.
difficulty: hard
tags: [event-sequence, running-aggregate]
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
      verdict: {type: label, hidden: true, description: the reviewer's verdict}
sample: {random: 52}
outputs:
  states:
    description: "One item for each change of state, in order."
    deadline: 60
    fields:
      id: {type: label, key: true, description: the id of the comment that caused it}
      state: {type: label, description: "the new state: blocked, ready or waiting"}
      approvals:
        type: number
        description: reviewers whose approval of this pull request now stands
