title:
  en: Closing one of two rolls by its title
  zh: 按标题结束两次掷骰中的一次
criteria: [5]
quick: true
steps:
  - by: s5
    move:
      do: arm
      kind: roll
      title: {en: Attack, zh: 进攻}
      knobs: {who: [s1, s2]}
  - by: s5
    move:
      do: arm
      kind: roll
      title: {en: Defence, zh: 防守}
      knobs: {who: [s3, s4]}
  - say: {en: Close the Attack roll., zh: 结束“进攻”那次掷骰。}
    reaches: [card]
    expect: {moved: {roll#1: [closed, away]}}
    solution: {moves: [{do: close, target: roll#1}]}
