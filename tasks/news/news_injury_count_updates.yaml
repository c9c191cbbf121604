# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Follow how many people are said to be injured in each accident (a fire, explosion, collapse or
  other mishap). Reports of the same accident, in whatever words or language, share one count. Tell
  me when an accident first gets a figure in this feed, and whenever a report gives a figure that
  differs from the latest one, up or down. "Nobody is hurt" is a figure of 0; a report that gives no
  figure, or repeats the latest, changes nothing. Each time, also say by how much the count changed;
  a first figure is a change from 0. I run a live page, so I need each update within five minutes of
  its report.
difficulty: hard
tags: [deduplication, running-aggregate]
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
      injured: {type: number, hidden: true, description: people injured}
sample: {random: 60}
outputs:
  updates:
    description: "One item for each first or changed figure, in order."
    deadline: 300
    fields:
      id: {type: label, key: true, description: the report's id}
      injured: {type: number, description: "people injured, by this report"}
      change:
        type: number
        description: "this figure less the accident's previous one, negative if it fell"
