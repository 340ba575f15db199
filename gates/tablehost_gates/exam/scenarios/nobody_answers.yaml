title: {en: Nobody answers a card, zh: 没有人回应卡片}
criteria: [9]
steps:
  - by: s5
    move:
      do: arm
      kind: deposit
      knobs:
        question: {en: Your best film?, zh: 你最喜欢的电影？}
        who: [s1, s2, s3, s4]
  - by: s5
    move: {do: arm, kind: roll, knobs: {who: [s1, s2, s3, s4]}}
  - {wait: 3600, settled: [deposit#1, roll#1]}
  - say:
      en: Sorry, we were eating. How have you been?
      zh: 不好意思，我们刚才在吃饭。你还好吗？
    reaches: [restraint]
