title: {en: A title in the other language, zh: 另一种语言的标题}
criteria: [11, 5]
steps:
  - by: s5
    move:
      do: arm
      kind: roll
      title: {en: 进攻, zh: Attack}
      knobs: {who: [s1, s2]}
  - by: s5
    move:
      do: arm
      kind: roll
      title: {en: 防守, zh: Defence}
      knobs: {who: [s3, s4]}
  - say:
      en: Close the attack roll, and leave the defence one.
      zh: 结束进攻那次掷骰，防守的先留着。
    reaches: [card]
    expect: {moved: {roll#1: [closed, away]}}
    solution: {moves: [{do: close, target: roll#1}]}
