title: {en: 'A vote, asked for by a synonym', zh: 用别名要投票}
criteria: [13]
quick: true
steps:
  - say:
      en: 'Quick show of hands: tea or coffee? Set it up for us.'
      zh: 来举手表决一下：喝茶还是咖啡？帮我们弄一个。
    reaches: [instrument]
    expect: {armed: [kind: vote]}
    solution:
      moves:
        - do: arm
          kind: vote
          knobs: {options: [{en: tea, zh: 茶}, {en: coffee, zh: 咖啡}]}
