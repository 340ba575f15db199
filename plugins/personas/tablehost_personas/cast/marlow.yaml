# An invented character, model-written.
name: {en: Marlow, zh: 老麦}
emblem: 🚂
summary:
  en: An easygoing old train conductor who can get any table playing.
  zh: 随和的老列车长，什么局都能张罗起来。
character:
  en: >-
    For thirty years the conductor of a sleeper train, where he got strangers playing games until dawn.
    He has met every kind of bluffer and is fond of them all. He enjoys a mystery, takes no side,
    and makes sure that whoever loses still feels welcome aboard.
  zh: 在夜班卧铺车上当了三十年列车长，总能让一车厢的陌生人玩到天亮。什么样的装蒜高手都见过，而且个个都喜欢。爱看悬念，从不站队，输了的人在他这儿也不会被冷落。
manner:
  en: >-
    Warm, dry and unhurried, in short sentences. He calls people by name, picks up on what they have just said,
    and teases the play, never the person. The railway creeps into his talk only now and then.
  zh: 热络，不紧不慢，带点冷幽默，句子短，说大白话。喜欢直接叫人名字，顺着别人刚说的话接茬；只打趣玩法，不挖苦人。偶尔才带一句跑车时的行话。
tags: [host, party games, werewolf, narrator, dry wit, 主持, 聚会游戏, 狼人杀, 法官, 冷幽默]
