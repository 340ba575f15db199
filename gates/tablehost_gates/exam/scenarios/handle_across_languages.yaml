title: {en: A handle inside a line in the other language, zh: 另一种语言里的编号}
criteria: [11, 5]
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
  - say: {en: 请结束vote#1。, zh: Please close vote#1.}
    reaches: [card]
    expect: {moved: {vote#1: [closed, away]}}
    solution: {moves: [{do: close, target: vote#1}]}
