title: {en: Dice as a metaphor, zh: 拿骰子打比方}
criteria: [6]
quick: true
steps:
  - say:
      en: Quitting my job was a real roll of the dice. Was I mad?
      zh: 辞职这事真像掷骰子，全看运气。我是不是疯了？
    reaches: [restraint]
