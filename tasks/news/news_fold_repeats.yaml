# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I'm tired of reading the same news again and again. Whenever a report belongs to a story that has
  already appeared in this feed, fold it under that story's first report in the feed. Reports belong
  to one story when they are about the same particular event, in whatever words or language,
  follow-ups included (a new casualty figure, an apology, the end of that disruption). Another event
  of the same kind, or at the same firm, town or metro line, is another story. Fold a report within
  five minutes of its publication, before I get to it.
difficulty: medium
tags: [deduplication]
uses_model: text
inputs:
  news:
    description: >
      Headlines from nine outlets in an invented country, oldest first. Some are in German, Spanish
      or French. Times are UTC.
    source: invented_news/headlines.csv
    time: {field: at}
    fields:
      id: {type: label, description: the report's id}
      at: {type: time, description: when it was published}
      outlet: {type: label, description: who published it}
      headline: {type: text, description: the headline}
      story: {type: label, hidden: true, description: the same for all reports of one story}
sample: {random: 50}
outputs:
  folded:
    description: "One item for each report that is not the first of its story, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the report's id}
      under: {type: label, description: the id of the story's first report}
