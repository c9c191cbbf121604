# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Help me moderate our reviews. A comment breaks our code of conduct when it insults, mocks or
  belittles another person, even while approving their work. Blunt criticism of code, strong words
  used as praise, apologies and self-criticism are fine. For each comment that breaks the code, tell
  me what to do: `escalate` if the same reviewer also broke it, on any pull request, in the 72 hours
  before (exactly 72 hours earlier included), otherwise `remind`. Everyone starts the feed with a
  clean record. Tell me within five minutes of the comment, before it turns into a row.
difficulty: medium
tags: [filter, time-window]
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
      rude: {type: bool, hidden: true, description: whether it attacks a person}
sample: {random: 48}
outputs:
  moderation:
    description: "One item for each comment that breaks the code, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the comment's id}
      action: {type: label, description: remind or escalate}
