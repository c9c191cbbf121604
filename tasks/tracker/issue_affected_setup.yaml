# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For each bug report, fill in the operating system and the version of Quillpad on which the
  reporter sees the bug. Work the system out from the device or distribution if need be (iPhones and
  iPads are `ios`). Give null for whichever the report doesn't reveal. A bug report says that the
  app misbehaves; wishes for new features, questions, faults in the documentation and spam are not
  bug reports.
difficulty: easy
tags: [filter, transform, retrospective]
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
      os: {type: label, hidden: true, description: the operating system}
      version: {type: label, hidden: true, description: the affected version}
sample: {random: 44}
outputs:
  setups:
    description: "One item for each bug report, in order."
    fields:
      id: {type: label, key: true, description: the issue's id}
      os: {type: label, description: "windows, macos, linux, android, ios, or null"}
      version:
        type: label
        description: "Quillpad's version as three numbers, such as 2.9.0, or null"
