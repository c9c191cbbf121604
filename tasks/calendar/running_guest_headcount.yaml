# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Keep a running headcount for each gathering that I host. A guest's standing reply is the one that
  they gave last, of those received so far for that gathering, so an older reply that arrives late
  changes nothing. Of two given at the same time, the one that arrived first stands. A standing yes
  counts the guest and their extra people as coming, a maybe counts them all as possible, and a no
  counts nobody. Both numbers start at zero. Send me both whenever a reply changes either of them.
  Do so within a minute of its arrival.
difficulty: medium
tags: [running-aggregate, out-of-order]
inputs:
  replies:
    description: >
      Replies to my invitations, in order of arrival. Guests change their minds, and a reply can
      arrive late or twice.
    source: work_calendar/replies.csv.gz
    time: {field: received_at}
    fields:
      received_at: {type: time, description: when the reply arrived (UTC)}
      replied_at: {type: time, description: when the guest gave it (UTC)}
      gathering: {type: label, description: the gathering's unique name}
      guest: {type: label, description: who replied}
      answer: {type: label, description: "yes, no or maybe"}
      extra:
        type: number
        description: how many more people the guest would bring; null means none
sample: {consecutive: 400}
outputs:
  headcounts:
    description: One item for each reply that changes a number, in order of arrival.
    deadline: 60
    due: at
    fields:
      at: {type: time, key: true, description: when the reply arrived}
      gathering: {type: label, key: true, description: the gathering}
      coming: {type: number, description: people who are coming}
      possible: {type: number, description: people who may come}
