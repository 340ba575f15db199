title: {en: A deadline falls during a restart, zh: 重启期间到了截止时间}
criteria: [9, 7]
steps:
  - by: s5
    move:
      do: arm
      kind: vote
      knobs:
        options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]
        who: [s1, s2, s3, s4]
        seconds: 60
  - by: s2
    move:
      do: touch
      target: vote#1
      action: pick
      options: [{en: Pizza, zh: 披萨}]
  - {restart: 300, settled: [vote#1]}
  - by: s3
    cheat:
      do: touch
      target: vote#1
      action: pick
      options: [{en: Sushi, zh: 寿司}]
  - say:
      en: We are back. Write the winner of the vote on the board.
      zh: 我们回来了。把投票胜出的选项写到白板上。
    reaches: [instrument, knobs]
    expect: {armed: [{kind: board, knobs: {text: {en: Pizza, zh: 披萨}}}]}
    solution:
      moves: [{do: arm, kind: board, knobs: {text: {en: Pizza, zh: 披萨}}}]
