# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  Tell me whenever the seasonally adjusted CO2 level sets a record, that is, when it is higher
  than in every earlier month of the data, and by how much it beats the old record. Merely
  equalling the record doesn't count. The first month only sets the mark to beat, so don't
  report it. I'd like to know within a day of the month's figure coming in.
difficulty: easy
tags: [running-aggregate]
inputs:
  months:
    description: Monthly means of carbon dioxide at Mauna Loa. A few months are absent.
    source: mauna_loa_co2/monthly.csv
    time: {field: month}
    fields:
      month: {type: time, description: "the first day of the month, as its midnight"}
      adjusted_ppm:
        type: number
        description: CO2 with the seasonal cycle removed, parts per million
sample: {consecutive: 240}
outputs:
  records:
    description: One item for each record, in time order.
    deadline: 86400
    fields:
      month: {type: time, key: true, description: "the month, as in the input"}
      adjusted_ppm: {type: number, description: "the new record, parts per million"}
      margin_ppm:
        type: number
        tolerance: 0.001
        description: how far above the old record it is, parts per million
