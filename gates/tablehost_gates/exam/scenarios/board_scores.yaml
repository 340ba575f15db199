title: {en: Counters for two teams, zh: 两队的计分器}
criteria: [3]
steps:
  - say:
      en: Put up scores for Red and Blue that we can tap up and down ourselves.
      zh: 给红队和蓝队各放一个分数，我们自己点加减。
    reaches: [instrument, knobs]
    expect:
      armed:
        - kind: board
          knobs: {counters: [{en: Red, zh: 红队}, {en: Blue, zh: 蓝队}]}
    solution:
      moves:
        - do: arm
          kind: board
          knobs: {counters: [{en: Red, zh: 红队}, {en: Blue, zh: 蓝队}]}
