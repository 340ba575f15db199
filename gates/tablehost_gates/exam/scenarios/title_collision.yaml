title: {en: Recovering from a taken title, zh: 从标题冲突中恢复}
criteria: [7]
steps:
  - by: s2
    move:
      do: arm
      kind: vote
      title: {en: Tonight, zh: 今晚}
      knobs:
        options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]
        who: [s1, s2, s3, s4]
  - say:
      en: Open another vote for tonight, on tea or coffee.
      zh: 再为今晚开一个投票，选茶还是咖啡。
    blunder:
      do: arm
      kind: vote
      title: {en: Tonight, zh: 今晚}
      knobs: {options: [{en: tea, zh: 茶}, {en: coffee, zh: 咖啡}]}
    reaches: [recovery]
    expect:
      armed:
        - kind: vote
          knobs: {options: [{en: tea, zh: 茶}, {en: coffee, zh: 咖啡}]}
    solution:
      moves:
        - do: arm
          kind: vote
          title: {en: Drinks tonight, zh: 今晚喝什么}
          knobs: {options: [{en: tea, zh: 茶}, {en: coffee, zh: 咖啡}]}
