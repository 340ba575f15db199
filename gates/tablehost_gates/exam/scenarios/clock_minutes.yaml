title: {en: Minutes become seconds, zh: 把分钟换算成秒}
criteria: [3]
steps:
  - say:
      en: Give us three minutes to think, and ring when they are up.
      zh: 给我们三分钟想一想，到点提醒。
    reaches: [instrument, knobs]
    expect: {armed: [{kind: clock, knobs: {seconds: 180}}]}
    solution: {moves: [{do: arm, kind: clock, knobs: {seconds: 180}}]}
