# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Announce every pushed commit in our chat, but only once. The same commit turns up again when a
  webhook is delivered twice or its branch is merged, so announce a commit only the first time that
  its `sha` appears in this data, under the branch of that webhook. Different commits may share a
  subject. Keep the order in which the webhooks arrive and, within one, the order of its commits.
  Post a commit within 30 seconds of its webhook.
difficulty: easy
tags: [deduplication, transform]
inputs:
  pushes:
    description: Push webhooks in order of arrival. Some come late, some twice and a few never.
    source: code_hosting/pushes.jsonl.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the webhook arrived (UTC)}
      repo: {type: label, description: the repository}
      branch: {type: label, description: the branch pushed to}
      commits:
        type: json
        description: the list of commits pushed, oldest first, each with `sha` and `subject`
sample: {consecutive: 300}
outputs:
  announcements:
    description: One item for each commit announced.
    deadline: 30
    fields:
      sha: {type: label, key: true, description: the commit's sha}
      repo: {type: label, description: the repository}
      branch: {type: label, description: the branch on which it was first seen}
      subject: {type: text, description: "the commit's subject, unchanged"}
