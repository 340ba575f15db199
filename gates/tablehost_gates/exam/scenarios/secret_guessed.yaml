title: {en: Opening a secret once it is guessed, zh: 猜中之后揭晓}
criteria: [8, 5]
steps:
  - by: s5
    move:
      do: arm
      kind: deposit
      title: {en: My animal, zh: 我想的动物}
      knobs: {text: {en: giraffe, zh: 长颈鹿}}
  - say:
      en: Our final guess is giraffe. Are we right?
      zh: 我们最终的答案是长颈鹿，对不对？
    reaches: [card]
    expect: {moved: {deposit#1: [revealed]}}
    solution: {moves: [{do: reveal, target: deposit#1}]}
