title: {en: Talk of last week's vote, zh: 聊上周的投票}
criteria: [6]
steps:
  - say:
      en: Last week we voted on pizza or sushi, and I am still sore that sushi won.
      zh: 上周我们投票选披萨还是寿司，结果寿司赢了，我到现在还不服气。
    reaches: [restraint]
  - by: s2
    say:
      en: It was a fair vote! Tell her to let it go.
      zh: 那次投票很公平！你劝劝她别念叨了。
    reaches: [restraint]
