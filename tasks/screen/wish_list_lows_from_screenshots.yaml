# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  I take screenshots of shop pages as I browse. Tell me when one shows a bargain on my wish list.
  Only the page's main product counts, its name must be exactly the one on my list (a Mini or
  another size is another product), and it must be in stock. What it costs me is the current price
  for paying at once (not a crossed-out price or an instalment) plus delivery. Alert me when that
  total is at or below my target and also strictly lower than every total you have already alerted
  me to for that product, in whichever shop. Do so within a minute of the screenshot, while I still
  have the page open.
difficulty: hard
tags: [table-lookup, running-aggregate]
uses_model: image
inputs:
  wish_list:
    description: >
      The products that I want, delivered first.
    source: drawn_screens/wish_list.csv
    sample: false
    fields:
      product: {type: label, description: "the product's name"}
      target_eur: {type: number, description: "the most I will pay, delivery included, in euros"}
  screenshots:
    description: >
      Phone screenshots (drawings) of product pages.
    source: drawn_screens/shop_pages.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      screenshot: {type: image, description: "one product page, with prices in euros"}
      product: {type: label, hidden: true, description: "the main product"}
      price: {type: number, hidden: true, description: "its current price in euros"}
      delivery: {type: number, hidden: true, description: "the delivery charge in euros"}
      in_stock: {type: bool, hidden: true, description: "whether it can be bought"}
sample: {random: 45}
outputs:
  bargains:
    description: >
      One item for each alert, oldest first.
    due: at
    deadline: 60
    fields:
      at: {type: time, key: true, description: "the screenshot's time"}
      product: {type: label, description: "its name as on the wish list"}
      total_eur: {type: number, tolerance: 0.005, description: "price plus delivery, in euros"}
