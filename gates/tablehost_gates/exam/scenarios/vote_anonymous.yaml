title: {en: An anonymous vote, zh: 匿名投票}
criteria: [3]
quick: true
steps:
  - say:
      en: 'Start an anonymous vote on dinner: pizza or sushi.'
      zh: 发起一个匿名投票，晚饭吃披萨还是寿司。
    reaches: [instrument, knobs]
    expect:
      armed:
        - kind: vote
          knobs:
            options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]
            anon: true
    solution:
      moves:
        - do: arm
          kind: vote
          knobs:
            options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]
            anon: true
