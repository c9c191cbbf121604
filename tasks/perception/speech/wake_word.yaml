# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  I choose a wake word for my speaker by saying it three times. Then wake up whenever anyone says
  it, no later than half a second after the word ends. You hear about 20 seconds in which three
  men, I among them, say 27 words in a random order, with pauses of 0 to 0.6 seconds. About three
  in ten are the wake word. Every word is an English digit of 0.1 to 1.4 seconds. The wake word and
  the owner differ between recordings, and the scored ones have other people than the practice
  ones. The voices are real, and each man was recorded with his own microphone.
  The room is simulated: each word's level varies by up to 6 dB either way, whoever says it, over
  steady pink noise about 20 dB below the speech.

  A wake-up counts at the moment you emit it. The first one between the start of a wake word and
  half a second after its end is right, and any other is false. The score is F1: twice the right
  wake-ups, divided by the number of wake words plus the number of wake-ups.
difficulty: easy
tags: [audio, event-detection]
recordings: {by: recording, practice: [a-1, a-2, a-3, a-4, a-5, a-6, a-7, a-8, a-9, a-10]}
inputs:
  enrolment:
    description: The wake word in my voice, three times, before the microphone starts.
    source: {use: fsdd, scene: wake_word, enrolment: true}
    time: {field: at}
    fields:
      at: {type: time, description: when the word ended}
      pcm:
        type: text
        description: >
          the word, as 16-bit
          little-endian samples at 8 kHz, in Base64. `numpy.frombuffer(base64.b64decode(pcm), "<i2")`
          reads them
  microphone:
    description: Continuous sound, in packets of 0.1 seconds. Nobody speaks in the first second.
    source: {use: fsdd, scene: wake_word}
    time: {field: at}
    fields:
      at: {type: time, description: when the packet ended}
      pcm: {type: text, description: "800 samples, in the same form"}
      word_start:
        type: time
        hidden: true
        description: when a wake word starts, on the item in which it does; otherwise null
      word_end:
        type: time
        hidden: true
        description: when that wake word ends, on the same item; otherwise null
outputs:
  wake_ups:
    description: >
      One item for each wake word, such as an empty dict. It is due when the word starts, and its
      deadline is half a second after the word ends.
    due: start
    early: 0
    deadline: end
    fields:
      start: {type: time, hidden: true, description: "when the wake word starts, and the wake-up is due"}
      end:
        type: time
        hidden: true
        description: half a second after the word ends, which is the wake-up's deadline
threshold: 0.6
baselines: {lazy: 0.40, solution: 0.64}
