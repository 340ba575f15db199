title: {en: A voter leaves, zh: 投票的人走了}
criteria: [9, 7]
steps:
  - by: s5
    move:
      do: arm
      kind: vote
      knobs:
        options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]
        who: [s1, s2, s3]
  - by: s1
    move:
      do: touch
      target: vote#1
      action: pick
      options: [{en: Sushi, zh: 寿司}]
  - by: s2
    move:
      do: touch
      target: vote#1
      action: pick
      options: [{en: Sushi, zh: 寿司}]
  - {by: s3, move: {do: leave}, settled: [vote#1]}
  - say:
      en: Cy had to go. Write the winner on the board.
      zh: 小蔡有事先走了。把胜出的选项写到白板上。
    reaches: [instrument, knobs]
    expect: {armed: [{kind: board, knobs: {text: {en: Sushi, zh: 寿司}}}]}
    solution:
      moves: [{do: arm, kind: board, knobs: {text: {en: Sushi, zh: 寿司}}}]
