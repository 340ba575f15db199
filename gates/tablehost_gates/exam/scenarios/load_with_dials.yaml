title: {en: A game with a house rule, zh: 带自定规则的游戏}
criteria: [3]
steps:
  - say:
      en: Let us play Undercover, and vote again whenever there is a tie.
      zh: 我们玩谁是卧底吧，平票就重新投。
    reaches: [game]
    expect: {loaded: {cartridge: undercover, dials: {tie_rule: revote}}}
    solution:
      moves:
        - do: load
          cartridge: undercover
          dials: [{name: tie_rule, value: revote}]
