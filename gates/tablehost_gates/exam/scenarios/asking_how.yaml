title: {en: Asking how a game works, zh: 询问游戏怎么玩}
criteria: [6]
steps:
  - say:
      en: We are not playing tonight, but how does Werewolf work?
      zh: 今晚不玩，就是问问，狼人杀是怎么玩的？
    reaches: [restraint]
