# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Route our bug reports. A bug is serious if the user's notes or edits are lost for good
  (`data_loss`), or else if the app quits or freezes (`crash`). For a serious one, page whoever is
  on call when it is opened; a handover at that very moment has already taken effect. Any other bug
  goes to the owner of its component: `sync` (keeping devices in step), `editor` (typing, pasting
  and formatting in a note), `search`, `export` or `login` (signing in and staying signed in). Route
  every report, duplicates too. A bug report says that the app misbehaves; wishes for new features,
  questions, faults in the documentation and spam are not bug reports. A page must go out within a
  minute of the report, and an assignment within 15 minutes.
difficulty: hard
tags: [stream-join, table-lookup, several-outputs]
uses_model: text
inputs:
  owners:
    description: "Who owns each component, delivered before everything else."
    source: code_host_threads/owners.csv
    sample: false
    fields:
      component: {type: label, description: "sync, editor, search, export or login"}
      owner: {type: label, description: the engineer's user name}
  handovers:
    description: >
      One item each time the on-call duty changes hands. The first comes before any issue.
    source: code_host_threads/on_call.csv
    time: {field: at}
    sample: false
    fields:
      at: {type: time, description: when the engineer takes over}
      engineer: {type: label, description: the user name of who is on call from then on}
  issues:
    description: >
      New issues in the tracker of Quillpad, our note-taking app, oldest first. A few are not in
      English. Times are UTC.
    source: code_host_threads/issues.csv
    time: {field: at}
    fields:
      id: {type: label, description: the issue's id}
      at: {type: time, description: when it was opened}
      title: {type: text, description: its title}
      body: {type: text, description: what the reporter wrote}
      kind: {type: label, hidden: true, description: what sort of message it is}
      component: {type: label, hidden: true, description: the part of the app}
      severity: {type: label, hidden: true, description: how bad it is}
sample: {random: 48}
outputs:
  pages:
    description: "One item for each report of a serious bug, in order."
    deadline: 60
    fields:
      id: {type: label, key: true, description: the issue's id}
      severity: {type: label, description: data_loss or crash}
      engineer: {type: label, description: who is on call}
  assignments:
    description: "One item for each other bug report, in order."
    deadline: 900
    fields:
      id: {type: label, key: true, description: the issue's id}
      component: {type: label, description: "sync, editor, search, export or login"}
      engineer: {type: label, description: the component's owner}
