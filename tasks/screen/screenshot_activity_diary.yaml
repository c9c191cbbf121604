# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
description: >
  For my time diary, label each screenshot with the kind of program that I have open: `code` (a
  source code editor), `email` (a mail program), `spreadsheet`, `chat` (instant messages),
  `shopping` (an online shop's page) or `video` (a video player). Go by the program, not by what its
  text is about: a video about spreadsheets is `video`.
difficulty: easy
tags: [transform, retrospective]
uses_model: image
inputs:
  screenshots:
    description: >
      Screenshots (drawings) of the window in front on my computer.
    source: drawn_screens/desktop.csv
    time: {field: at}
    fields:
      at: {type: time, description: "when it was taken (UTC)"}
      screenshot: {type: image, description: "one window"}
      program: {type: label, hidden: true, description: "the kind of program"}
sample: {random: 30}
outputs:
  diary:
    description: >
      One item for each screenshot, oldest first.
    fields:
      at: {type: time, key: true, description: "the screenshot's time"}
      activity: {type: label, description: "code, email, spreadsheet, chat, shopping or video"}
