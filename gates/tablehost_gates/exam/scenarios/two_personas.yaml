title: {en: One game under two personas, zh: 同一局游戏，两位主持}
criteria: []
hosts: [ziggy, thorne]
steps:
  - {by: s1, move: {do: load, cartridge: undercover, host: s5}}
  - {by: s2, move: {do: sit, playing: true}}
  - {by: s3, move: {do: sit, playing: true}}
  - {by: s4, move: {do: sit, playing: true}}
  - {by: s1, move: {do: start}}
  - {play: game}
