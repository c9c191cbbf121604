# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  From every headline about a football match that has been played and won, give me the winner, the
  loser and the final score. The teams are Ostermouth, Midvale, Kelderby, Brackwater, Tarnwick and
  Fennick, named after their towns. Leave out draws, predictions and other sports. If several
  headlines cover one match, I want an item for each, within ten minutes of the headline.
difficulty: easy
tags: [filter, transform]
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
      winner: {type: label, hidden: true, description: the winning team}
      loser: {type: label, hidden: true, description: the losing team}
      winner_goals: {type: number, hidden: true, description: the winner's goals}
      loser_goals: {type: number, hidden: true, description: the loser's goals}
sample: {random: 60}
outputs:
  results:
    description: "One item for each such headline, in order."
    deadline: 600
    fields:
      id: {type: label, key: true, description: the report's id}
      winner: {type: label, description: the winning team}
      loser: {type: label, description: the losing team}
      winner_goals: {type: number, description: goals scored by the winner}
      loser_goals: {type: number, description: goals scored by the loser}
