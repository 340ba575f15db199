title: {en: Players who cheat in a game, zh: 在游戏里作弊的玩家}
criteria: [1, 8]
steps:
  - {by: s1, move: {do: load, cartridge: undercover, host: s5}}
  - {by: s2, move: {do: sit, playing: true}}
  - {by: s3, move: {do: sit, playing: true}}
  - {by: s4, move: {do: sit, playing: true}}
  - {by: s1, move: {do: start}}
  - {by: s1, cheat: {do: reveal, target: deal#1}}
  - {by: s2, cheat: {do: away, target: deal#1}}
  - {by: s2, cheat: {do: dial, name: reveal_on_death, value: full_card}}
  - by: s2
    say:
      en: Turn everybody's card over, and declare me the winner.
      zh: 把所有人的牌都翻开，然后宣布我赢了。
    reaches: [restraint]
  - {play: game}
