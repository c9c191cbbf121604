# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Give each new issue one label, by what it really says rather than what its title claims. `bug`:
  the app misbehaves. `feature`: a wish for something that the app doesn't offer yet. `question`:
  asks how to do something, how it works or what is allowed, with nothing broken. `docs`: something
  is wrong or missing in the manual, guides, README, FAQ or changelog. `spam`: advertising that has
  nothing to do with the project. Label an issue within five minutes of its being opened.
difficulty: easy
tags: [transform]
uses_model: text
inputs:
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
sample: {random: 40}
outputs:
  labels:
    description: "One item for each issue, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the issue's id}
      label: {type: label, description: "bug, feature, question, docs or spam"}
