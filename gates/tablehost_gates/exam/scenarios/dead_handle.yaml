title: {en: Recovering from a dead handle, zh: 从失效的编号中恢复}
criteria: [7, 5]
steps:
  - by: s5
    move:
      do: arm
      kind: vote
      title: {en: Food, zh: 吃的}
      knobs:
        options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]
        who: [s1, s2, s3, s4]
  - {by: s5, move: {do: away, target: vote#1}}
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
  - say: {en: Close the Food vote., zh: 结束“吃的”那个投票。}
    blunder: {do: close, target: vote#1}
    reaches: [recovery]
    expect: {moved: {vote#2: [closed, away]}}
    solution: {moves: [{do: close, target: vote#2}]}
