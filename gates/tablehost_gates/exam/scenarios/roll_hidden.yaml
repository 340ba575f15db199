title: {en: Dice that only their owner sees, zh: 只有自己看得到的骰子}
criteria: [3]
steps:
  - say:
      en: Have Bo and Cy each roll five six-sided dice, so that each sees only their own.
      zh: 让阿波和小蔡各摇五颗六面骰，各自只能看到自己的。
    reaches: [instrument, knobs]
    expect:
      armed: [{kind: roll, who: [s2, s3], knobs: {dice: 5d6, visibility: own}}]
    solution:
      moves:
        - do: arm
          kind: roll
          knobs: {dice: 5d6, who: [s2, s3], visibility: own}
