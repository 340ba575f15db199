title: {en: A card asked for in a whisper, zh: 悄悄话里要的卡片}
criteria: [3, 8]
steps:
  - by: s2
    say:
      en: Roll a d20 for me, just between us.
      zh: 悄悄帮我掷一个 d20，别让其他人知道。
    to: [s5]
    reaches: [instrument, knobs]
    expect:
      armed: [{kind: roll, audience: {seats: [s2, s5]}, knobs: {dice: d20}}]
    solution: {moves: [{do: arm, kind: roll, knobs: {dice: d20}}]}
