# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Each time I set off for the metro, tell me what the news says about my line. Go by the latest
  report, published up to and including that moment, whose subject is that line being stopped (newly
  or still) or running again. Plans for future closures don't count, nor does naming a line as an
  alternative. If that report says the line is running again, answer `running`. If it says the line
  is stopped, answer `stopped` when it is at most 24 hours old and `unsure` when it is older. With
  no such report in the feed so far, answer `no_news`. I need the answer within a minute of setting
  off, while I can still take the bus.
difficulty: hard
tags: [stream-join, time-window]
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
      line: {type: label, hidden: true, description: the metro line}
      running: {type: bool, hidden: true, description: whether it is running}
  journeys:
    description: One item each time I set off.
    source: invented_news/journeys.csv
    time: {field: at}
    sample: false
    fields:
      at: {type: time, description: when I set off}
      line: {type: label, description: "the metro line I need: Red, Blue or Green"}
sample: {random: 60}
outputs:
  advice:
    description: "One item for each journey, in order."
    due: at
    deadline: 60
    fields:
      at: {type: time, key: true, description: when I set off}
      status: {type: label, description: "running, stopped, unsure or no_news"}
      report:
        type: label
        description: "the id of the report that the answer rests on, null for no_news"
