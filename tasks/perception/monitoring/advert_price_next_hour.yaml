# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  I buy online adverts, and set my bid hour by hour. At each reading of an exchange's price, tell me
  within a minute what the next reading will be. The price is either per click or per thousand
  views, and you are not told which. A series has about 1,600 hourly readings. It follows the time
  of day, drifts over the weeks, and has sudden spikes. The practice series come from one exchange,
  and the scored series from two others.

  A forecast is right if it is on time, and is off by no more than 10% of the true price. The score
  is F1: twice the right forecasts, divided by the number of prices to forecast plus the number of
  forecasts.
difficulty: easy
tags: [forecasting]
recordings:
  by: recording
  practice:
    - realAdExchange/exchange-3_cpc_results
    - realAdExchange/exchange-3_cpm_results
inputs:
  readings:
    description: The price, once an hour. Now and then some hours are missing, or a time repeats.
    source: {use: nab, groups: [realAdExchange]}
    time: {field: at}
    fields:
      at: {type: time, description: when it was read}
      value: {type: number, description: the price}
outputs:
  forecasts:
    description: One item for each reading, due when it arrives. That for the last one is extra.
    due: at
    early: 0
    deadline: 60
    fields:
      at: {type: time, hidden: true, description: the time of the reading at which the forecast is due}
      price: {type: number, tolerance: "10%", description: the next reading's value}
threshold: 0.45
baselines: {lazy: 0.1, solution: 0.48}
