# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Put each headline in a section of my reader. `business`: companies' results, deals, job cuts,
  product recalls and regulators' fines, whatever the industry. `sport`: matches, races and talk
  about them. `transport`: closures, strikes, repairs and plans on the metro lines. `accident`:
  fires, explosions, collapses and other mishaps away from the metro. `crime`: theft, fraud, arrests
  and sentences. `politics`: elections, mayors, councils, parliament and government. A headline
  should be in its section at most ten minutes after it is published.
difficulty: easy
tags: [transform]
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
      topic: {type: label, hidden: true, description: the topic}
sample: {random: 40}
outputs:
  sections:
    description: "One item for each headline, in order."
    deadline: 600
    fields:
      id: {type: label, key: true, description: the report's id}
      section: {type: label, description: "business, sport, transport, accident, crime or politics"}
