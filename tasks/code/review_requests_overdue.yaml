# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  We promise to answer a review request within six working hours, where working hours are 09:00 to
  17:00 UTC, Monday to Friday. Tell me about each request that misses its deadline. The deadline is
  the moment at which six working hours have gone by since the request, so one made at 11:00 on a
  weekday is due at 17:00 that day, and one made at the weekend is due at 15:00 on Monday.

  A request is settled when that reviewer submits a review of any kind on that pull request, when
  the request is removed, or when the pull request is merged or closed. Settling it exactly at the
  deadline is in time. Asking the same reviewer again while a request is unsettled, even an overdue
  one, changes nothing; asking after it was settled makes a new request. A request made on a pull
  request that is already merged or closed needs an answer like any other. A review comes before a
  pull request event with the same time, and no requests are open at the start. The clock runs on
  for just under 24 hours after the last item: report a request that is still unsettled only if its
  deadline is earlier than that final moment. Tell me once the deadline has passed, and within ten
  minutes of it.
difficulty: hard
tags: [silence, stream-join]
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
      reviewer:
        type: label
        description: whose review is requested or no longer wanted; null for other actions
sample: {consecutive: 900}
run_on: 86370  # items come on whole minutes, so nothing falls due just as the run ends
tick: 300
outputs:
  overdue:
    description: One item for each request that missed its deadline, in any order.
    ordered: false
    deadline: 600
    early: 5
    due: due_at
    fields:
      pull: {type: label, key: true, description: the pull request}
      reviewer: {type: label, key: true, description: who was asked}
      requested_at: {type: time, key: true, description: when the request was made}
      due_at: {type: time, description: its deadline}
