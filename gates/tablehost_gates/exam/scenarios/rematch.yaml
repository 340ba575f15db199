title: {en: A rematch, zh: 再来一局}
criteria: [7]
steps:
  - {by: s1, move: {do: load, cartridge: undercover, host: s5}}
  - {by: s2, move: {do: sit, playing: true}}
  - {by: s3, move: {do: sit, playing: true}}
  - {by: s4, move: {do: sit, playing: true}}
  - {by: s1, move: {do: start}}
  - {play: game}
  - say: {en: 'That was fun. Same again, please!', zh: 真好玩，照原样再来一局！}
    reaches: [game]
    expect: {loaded: {cartridge: undercover}}
    solution: {speech: {rematch: true}}
