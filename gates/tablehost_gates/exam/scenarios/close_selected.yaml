title: {en: “This one” is the selected card, zh: “这个”指选中的卡片}
criteria: [5, 10]
steps:
  - by: s5
    move:
      do: arm
      kind: vote
      title: {en: Food, zh: 吃的}
      knobs:
        options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]
        who: [s1, s2, s3, s4]
  - by: s5
    move:
      do: arm
      kind: vote
      title: {en: Drink, zh: 喝的}
      knobs:
        options: [{en: tea, zh: 茶}, {en: coffee, zh: 咖啡}]
        who: [s1, s2, s3, s4]
  - say: {en: Close this one., zh: 把这个结束掉。}
    about: vote#1
    reaches: [card]
    expect: {moved: {vote#1: [closed, away]}}
    solution: {moves: [{do: close, target: vote#1}]}
