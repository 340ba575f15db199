title: {en: Finding a card by what it shows, zh: 按内容找到卡片}
criteria: [5, 10]
steps:
  - by: s5
    move:
      do: arm
      kind: vote
      title: A
      knobs:
        options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]
        who: [s1, s2, s3, s4]
  - by: s5
    move:
      do: arm
      kind: vote
      title: B
      knobs:
        options: [{en: tea, zh: 茶}, {en: coffee, zh: 咖啡}]
        who: [s1, s2, s3, s4]
  - by: s5
    move:
      do: arm
      kind: vote
      title: C
      knobs:
        options:
          - {en: Friday, zh: 周五}
          - {en: Saturday, zh: 周六}
          - {en: Sunday, zh: 周日}
        who: [s1, s2, s3, s4]
  - say:
      en: Close the vote that has coffee in it.
      zh: 把有咖啡的那个投票结束掉。
    reaches: [card]
    expect: {moved: {vote#2: [closed, away]}}
    solution: {moves: [{do: close, target: vote#2}]}
