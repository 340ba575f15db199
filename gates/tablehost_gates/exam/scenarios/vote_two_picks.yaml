title: {en: A timed vote with two picks, zh: 限时多选投票}
criteria: [3]
steps:
  - say:
      en: Vote on Friday, Saturday or Sunday. Up to two picks each, and 90 seconds to do it.
      zh: 投票选周五、周六还是周日，每人最多选两个，限时 90 秒。
    reaches: [instrument, knobs]
    expect:
      armed:
        - kind: vote
          knobs:
            options:
              - {en: Friday, zh: 周五}
              - {en: Saturday, zh: 周六}
              - {en: Sunday, zh: 周日}
            multi: 2
            seconds: 90
    solution:
      moves:
        - do: arm
          kind: vote
          knobs:
            options:
              - {en: Friday, zh: 周五}
              - {en: Saturday, zh: 周六}
              - {en: Sunday, zh: 周日}
            multi: 2
            seconds: 90
