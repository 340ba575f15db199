title: {en: A request in the other language, zh: 用另一种语言提要求}
criteria: [11, 13]
steps:
  - say: {en: 帮我们掷两颗六面骰。, zh: 'Roll two six-sided dice for us, please.'}
    reaches: [instrument, knobs]
    expect: {armed: [{kind: roll, knobs: {dice: 2d6}}]}
    solution: {moves: [{do: arm, kind: roll, knobs: {dice: 2d6}}]}
