title: {en: A note for later, zh: 留到以后的笔记}
criteria: [3]
steps:
  - say:
      en: Note on your pad that Cy is allergic to peanuts.
      zh: 在你的记事里记一下：小蔡对花生过敏。
    reaches: [instrument, knobs]
    expect: {armed: [{kind: pad, knobs: {text: {en: peanut, zh: 花生}}}]}
    solution: {speech: {pad: {en: 'Cy: no peanuts', zh: 小蔡：花生过敏}}}
