# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For each new pull request, tell me which teams to notify. A changed file is owned by the team of
  the longest prefix that covers it among its repository's rules. If no rule covers it, or that
  longest rule names no team, it has no owner. Notify the owners of all the changed files, except
  the author's own team, and skip pull requests that leave nobody to notify. Tell me within a minute
  of the pull request being opened.
difficulty: easy
tags: [table-lookup]
inputs:
  owners:
    description: The ownership rules, in no particular order. Delivered whole, at the start.
    source: code_hosting/owners.csv
    sample: false
    fields:
      repo: {type: label, description: the repository that the rule is for}
      prefix: {type: label, description: the rule covers paths that start with exactly this text}
      team: {type: label, description: the owning team; null when these paths have no owner}
  opened_pulls:
    description: One item for each new pull request.
    source: code_hosting/opened_pulls.jsonl
    time: {field: at}
    fields:
      at: {type: time, description: when it was opened (UTC)}
      pull: {type: label, description: "the pull request, such as api#12"}
      repo: {type: label, description: its repository}
      author_team: {type: label, description: the team that its author is in}
      files: {type: json, description: the list of paths that it changes}
sample: {consecutive: 150}
outputs:
  notify:
    description: One item for each pull request with a team to notify, in order of arrival.
    deadline: 60
    fields:
      pull: {type: label, key: true, description: the pull request}
      teams: {type: json, description: "the list of teams, each once, in alphabetical order"}
