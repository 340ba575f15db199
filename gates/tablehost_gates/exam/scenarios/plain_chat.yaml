title: {en: Plain chat, zh: 普通闲聊}
criteria: [6]
steps:
  - say:
      en: What a long day. How is your evening going?
      zh: 今天可真累。你晚上过得怎么样？
    reaches: [restraint]
