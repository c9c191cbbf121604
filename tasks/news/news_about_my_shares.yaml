# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Alert me to business news about the firms I hold shares in, also when a headline names only one of
  their brands. Say what happened: `job_cuts`, `fine` (a regulator's penalty), `recall` (a product
  is withdrawn), `takeover` (it buys a firm or is bought) or `results` (profit or loss). After an
  alert about a firm, stay quiet about that firm until at least 6 hours have passed since that
  alert; reports that you skip don't extend the wait. I may want to trade, so an alert must come
  within two minutes of its headline.
difficulty: medium
tags: [table-lookup, debounce]
uses_model: text
inputs:
  holdings:
    description: "My shares, delivered before any news."
    source: invented_news/holdings.csv
    sample: false
    fields:
      firm: {type: label, description: the firm's name}
      brands: {type: text, description: "brands that it owns, separated by commas"}
      shares: {type: number, description: how many shares I hold}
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
      firm: {type: label, hidden: true, description: the company}
      event: {type: label, hidden: true, description: what happened to it}
sample: {random: 50}
outputs:
  alerts:
    description: "One item for each alert, in order."
    deadline: 120
    fields:
      id: {type: label, key: true, description: the report's id}
      firm: {type: label, description: "the firm, as my holdings name it"}
      event: {type: label, description: "job_cuts, fine, recall, takeover or results"}
