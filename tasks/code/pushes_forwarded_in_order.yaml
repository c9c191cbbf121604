# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Our mirror must get each branch's pushes in the order in which they were made, but the webhooks
  come jumbled. Treat each branch of each repository on its own. Forward the first webhook seen for
  a branch at once. After that, drop a webhook that was pushed no later than the last one forwarded,
  or that repeats one being held. A push fits when its `before` is the `after` of the last one
  forwarded. Forward a push the moment it fits, whether it has just arrived or was being held, and
  hold one that does not.

  Hold no push for more than five minutes from its first arrival. When its time is up, stop waiting
  for what is missing: forward the held pushes that were made before it, oldest first, then the push
  itself, then any held ones that now fit. A webhook that arrives exactly as the time runs out is
  dealt with first. The clock runs on for an hour after the last webhook, so nothing stays held. The
  mirror may get a push up to two minutes after the moment that these rules give it, but not before.
difficulty: hard
tags: [out-of-order, deduplication, silence]
inputs:
  pushes:
    description: Push webhooks in order of arrival. Some come late, some twice and a few never.
    source: code_hosting/pushes.jsonl.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the webhook arrived (UTC)}
      pushed_at:
        type: time
        description: when the push was made (UTC); no two pushes to a branch share it
      repo: {type: label, description: the repository}
      branch: {type: label, description: the branch pushed to}
      before:
        type: label
        description: the branch's head commit before the push; null for a new branch
      after: {type: label, description: the branch's head commit after the push}
sample: {consecutive: 900}
run_on: 3600
tick: 60
outputs:
  forwarded:
    description: One item for each push forwarded, in any order, since `position` gives its place.
    ordered: false
    deadline: 120
    early: 5
    due: forwarded_at
    fields:
      repo: {type: label, key: true, description: the repository}
      branch: {type: label, key: true, description: the branch}
      position:
        type: number
        key: true
        description: 1 for the first push forwarded on that branch, 2 for the second, and so on
      after: {type: label, description: the push's `after`}
      forwarded_at: {type: time, description: the moment at which it was forwarded}
      gap:
        type: bool
        description: true if it did not fit the push forwarded before it; false for a branch's first
