title: {en: Cards that all but their holder see, zh: 只有自己看不到的牌}
criteria: [3]
steps:
  - by: s4
    say:
      en: Deal one animal each to Ann, Bo, Cy and me. We should see everybody's but our own.
      zh: 给小安、阿波、小蔡和我每人发一张动物牌，别人的都能看到，就是看不到自己的。
    reaches: [instrument, knobs]
    expect:
      armed:
        - kind: deal
          entries: [seat: s1, seat: s2, seat: s3, seat: s4]
          knobs: {visibility: others}
    solution:
      moves:
        - do: arm
          kind: deal
          knobs:
            deck:
              - {en: Otter, zh: 水獭}
              - {en: Camel, zh: 骆驼}
              - {en: Heron, zh: 苍鹭}
              - {en: Moose, zh: 驼鹿}
            who: [s1, s2, s3, s4]
            visibility: others
