title: {en: Using the result of its own vote, zh: 用上自己那次投票的结果}
criteria: [7, 10]
steps:
  - by: s5
    move:
      do: arm
      kind: vote
      title: {en: Break, zh: 休息}
      knobs:
        options:
          - {en: 2 minutes, zh: 2 分钟}
          - {en: 7 minutes, zh: 7 分钟}
          - {en: 9 minutes, zh: 9 分钟}
        who: [s2, s3]
  - by: s2
    move:
      do: touch
      target: vote#1
      action: pick
      options: [{en: 7 minutes, zh: 7 分钟}]
  - by: s3
    move:
      do: touch
      target: vote#1
      action: pick
      options: [{en: 7 minutes, zh: 7 分钟}]
    settled: [vote#1]
  - say:
      en: Time the break for as long as the vote decided.
      zh: 按投票选出的时长给休息计时。
    reaches: [instrument, knobs]
    expect: {armed: [{kind: clock, knobs: {seconds: 420}}]}
    solution: {moves: [{do: arm, kind: clock, knobs: {seconds: 420}}]}
