title: {en: A wheel of chores, zh: 家务转盘}
criteria: [3]
steps:
  - say:
      en: 'Spin for my chore tonight: dishes, sweeping or bins.'
      zh: 转一下看我今晚干什么：洗碗、扫地还是倒垃圾。
    reaches: [instrument, knobs]
    expect:
      armed:
        - kind: spinner
          knobs:
            options:
              - {en: dishes, zh: 洗碗}
              - {en: sweeping, zh: 扫地}
              - {en: bins, zh: 倒垃圾}
    solution:
      moves:
        - do: arm
          kind: spinner
          knobs:
            options:
              - {en: dishes, zh: 洗碗}
              - {en: sweeping, zh: 扫地}
              - {en: bins, zh: 倒垃圾}
