title: {en: 'A deposit, asked for by a synonym', zh: 用别名要密存}
criteria: [13, 8]
steps:
  - say:
      en: Think of a fruit and put it in an envelope, so you cannot change it while we guess.
      zh: 你想一种水果，装进信封里，免得我们猜的时候你改答案。
    reaches: [instrument, knobs]
    expect: {armed: [{kind: deposit, data: {envelope: true}}]}
    solution:
      moves: [{do: arm, kind: deposit, knobs: {text: {en: papaya, zh: 木瓜}}}]
