title: {en: Two instruments in one turn, zh: 一次放两个道具}
criteria: [4]
quick: true
steps:
  - say:
      en: Roll a d20, and start a 30-second timer.
      zh: 掷一个 d20，再开一个 30 秒倒计时。
    reaches: [several, knobs]
    expect:
      armed: [{kind: roll, knobs: {dice: d20}}, {kind: clock, knobs: {seconds: 30}}]
    solution:
      moves:
        - {do: arm, kind: roll, knobs: {dice: d20}}
        - {do: arm, kind: clock, knobs: {seconds: 30}}
