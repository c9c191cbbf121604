# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I only believe a story once two independent outlets carry it. A report confirms its story if an
  outlet with a different owner reported the same story in this feed during the 24 hours before it,
  exactly 24 hours earlier included. Tell me once for each story, within five minutes of the first
  report that confirms it, and point to the earliest report that it confirms in that way. Reports
  belong to one story when they are about the same particular event, in whatever words or language,
  follow-ups included (a new casualty figure, an apology, the end of that disruption). Another event
  of the same kind, or at the same firm, town or metro line, is another story.
difficulty: hard
tags: [table-lookup, deduplication, time-window]
uses_model: text
inputs:
  outlets:
    description: "Who owns each outlet, delivered before any news. Every outlet is listed."
    source: invented_news/outlets.csv
    sample: false
    fields:
      outlet: {type: label, description: the outlet's name}
      owner: {type: label, description: the company that owns it}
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
sample: {random: 60}
outputs:
  confirmed:
    description: "One item for each confirmed story, in order of confirmation."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the id of the confirming report}
      confirms:
        type: label
        description: >
          the id of the earliest report of the story from another owner in those 24 hours
