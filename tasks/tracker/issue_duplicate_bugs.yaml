# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Mark duplicate bug reports. A report is a duplicate when an earlier one in this feed describes the
  same misbehaviour, in whatever words or language and on whatever system or version. A different
  fault in the same part of the app is no duplicate. Link each duplicate to the first report of that
  bug, and say how many reports the bug has now. A bug report says that the app misbehaves; wishes
  for new features, questions, faults in the documentation and spam are not bug reports. Mark a
  duplicate within five minutes of its being opened, before anyone starts work on it.
difficulty: medium
tags: [deduplication, running-aggregate]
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
      problem: {type: label, hidden: true, description: the same for all reports of one bug}
sample: {random: 60}
outputs:
  duplicates:
    description: "One item for each duplicate, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the issue's id}
      duplicate_of: {type: label, description: the id of the bug's first report in the feed}
      reports:
        type: number
        description: "reports of this bug so far, the first and this one included"
