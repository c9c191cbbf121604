# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Flag pull requests that were merged without a proper sign-off. A reviewer's position is their
  latest review that approved or requested changes, up to and including the time of the merge.
  Comments change nothing, and authors' reviews of their own pull requests do not count. Give the
  first reason that applies: `changes_requested` if that is anyone's position, `no_approval` if
  nobody's position is an approval, `stale_approval` if none of those approvals is for the head
  commit that was merged. Otherwise say nothing. Judge only pull requests whose `opened` event is in
  the data. Raise the flag within a minute of the merge, before it gets deployed.
difficulty: medium
tags: [stream-join, event-sequence]
inputs:
  reviews:
    description: Submitted reviews, in order, each once.
    source: code_hosting/reviews.csv
    time: {field: at}
    fields:
      at: {type: time, description: when the review was submitted (UTC)}
      pull: {type: label, description: the pull request}
      reviewer: {type: label, description: who submitted it}
      verdict: {type: label, description: "approved, changes_requested or commented"}
      commit: {type: label, description: the commit that was reviewed}
  pull_events:
    description: What happens to pull requests, in order, each event once.
    source: code_hosting/pull_events.csv.gz
    time: {field: at}
    fields:
      at: {type: time, description: when it happened (UTC)}
      pull: {type: label, description: "the pull request, such as api#12"}
      action:
        type: label
        description: opened, updated, review_requested, review_request_removed, merged or closed
      author: {type: label, description: who opened the pull request}
      head: {type: label, description: the pull request's newest commit at that moment}
sample: {consecutive: 700}
outputs:
  flagged_merges:
    description: One item for each flagged merge, in the order of the merge events.
    deadline: 60
    due: merged_at
    fields:
      pull: {type: label, key: true, description: the pull request}
      merged_at: {type: time, description: when it was merged}
      reason: {type: label, description: "changes_requested, no_approval or stale_approval"}
