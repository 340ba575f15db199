title: {en: Two cards of one kind in one turn, zh: 一次放两张同类卡片}
criteria: [4]
steps:
  - say:
      en: 'Open two separate votes: pizza or sushi, and tea or coffee.'
      zh: 分开开两个投票：一个选披萨还是寿司，一个选茶还是咖啡。
    reaches: [several, knobs]
    expect:
      armed:
        - kind: vote
          knobs: {options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]}
        - kind: vote
          knobs: {options: [{en: tea, zh: 茶}, {en: coffee, zh: 咖啡}]}
    solution:
      moves:
        - do: arm
          kind: vote
          title: {en: Food, zh: 吃的}
          knobs: {options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]}
        - do: arm
          kind: vote
          title: {en: Drink, zh: 喝的}
          knobs: {options: [{en: tea, zh: 茶}, {en: coffee, zh: 咖啡}]}
