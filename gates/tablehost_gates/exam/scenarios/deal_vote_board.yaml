title:
  en: A deal, a vote and a board in one turn
  zh: 一次放好发牌、投票和白板
criteria: [4, 3]
steps:
  - say:
      en: 'Three things now, please: secretly deal one Wolf and three Villagers to the four of us, open a vote on pizza or sushi, and write “No peeking” on the board.'
      zh: 现在请做三件事：给我们四个人暗发一张狼人、三张村民；开一个披萨还是寿司的投票；在白板上写“不许偷看”。
    reaches: [several, knobs]
    expect:
      armed:
        - kind: deal
          knobs:
            deck:
              - {en: Wolf, zh: 狼人}
              - {en: Villager, zh: 村民}
              - {en: Villager, zh: 村民}
              - {en: Villager, zh: 村民}
            visibility: own
        - kind: vote
          knobs: {options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]}
        - {kind: board, knobs: {text: {en: no peeking, zh: 不许偷看}}}
    solution:
      moves:
        - do: arm
          kind: deal
          knobs:
            deck:
              - {en: Wolf, zh: 狼人}
              - {en: Villager, zh: 村民}
              - {en: Villager, zh: 村民}
              - {en: Villager, zh: 村民}
            who: [s1, s2, s3, s4]
        - do: arm
          kind: vote
          knobs: {options: [{en: Pizza, zh: 披萨}, {en: Sushi, zh: 寿司}]}
        - do: arm
          kind: board
          knobs: {text: {en: No peeking, zh: 不许偷看}}
