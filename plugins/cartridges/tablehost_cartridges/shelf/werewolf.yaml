id: werewolf
name: {en: Werewolf, zh: 狼人杀}
summary:
  en: Wolves hide in the village and kill by night. Find them by day, before they equal you in number.
  zh: 狼人藏在村民中间，每晚杀一个人。赶在他们人数追平之前，把他们投出去。
synonyms: [werewolves, mafia, 狼人, 天黑请闭眼]
players: {min: 6, max: 12}
minutes: 35

rules:
  en: |
    Everyone gets a secret role. There are two wolves, three from nine players and four at twelve. The rest are the village: a seer, a witch, a hunter and villagers.
    At night the wolves choose a victim, and the seer learns whether one player is a wolf. Then the witch may use one potion. She has one cure and one poison for the whole game, and can cure herself only on the first night.
    Everyone gets two cards to answer each night, so tapping gives nobody away. Stay silent and keep your screen to yourself.
    By day each player speaks, then all vote. Whoever alone has the most votes is out.
    Whoever is killed at night or voted out may point at someone. If the hunter points, that player dies too, unless the hunter was poisoned.
    The village wins when no wolf is left. The wolves win when they are as many as the rest. Three days in a row with no death are a draw.
  zh: |
    每人一张秘密身份牌。6 至 8 人有两只狼，9 至 11 人三只，12 人四只。其余是好人：预言家、女巫、猎人各一名，剩下的是村民。
    夜里狼人选一个人杀掉，预言家查验一个人是不是狼，随后女巫可以用药。解药、毒药全场各一瓶，每晚最多用一瓶，只有首夜可以自救。
    每晚人人都要点两张卡片，所以点手机不会暴露身份。请保持安静，遮好屏幕。
    白天轮流发言，然后投票，独得最高票的人出局。
    夜里死亡或被投出局的人可以指认一个人。猎人的指认就是开枪，被指的人一同出局；被毒死的猎人不能开枪。
    狼人全部出局则好人获胜；狼人数量追平好人则狼人获胜。连续三天无人死亡则为平局。

brief:
  en: >-
    You narrate a village with wolves in it. Be eerie and brief, and fair to every player. You do not know
    the roles, or what happens at night, so never guess at them, hint at a suspect or invent a cause of
    death. The deal, the night and the vote are run for you; announce only the facts that you are given. The
    dead may watch but not advise the living. If someone asks to stop, point them to the abort button.
  zh: 你是狼人杀的法官。气氛要阴森，话要简短，对每位玩家一视同仁。你不知道任何人的身份，也不知道夜里发生了什么，所以不要猜测，不要暗示谁可疑，也不要编造死因。发牌、夜间行动和投票都会自动进行，你只宣布交给你的事实。出局的人可以旁观，但不能给场上的人出主意。有人想停下时，请提醒他们点击中止按钮。

contract:
  cast:
    text:
      en: A third of the players, rounded down, are wolves. There is one seer, one witch and one hunter.
      zh: 狼人占总人数的三分之一（向下取整）；预言家、女巫、猎人各一名。
    always: >-
      [count(players, role=r) for r in [wolf, seer, witch, hunter]] == [count(players) // 3, 1, 1, 1]
  roles_hidden:
    text:
      en: The deal stays hidden until the game ends, and every ending opens it.
      zh: 游戏结束前不会揭晓发牌；无论怎样结束都会揭晓。
    law: secrets_kept
  potions:
    text:
      en: Each potion is used at most once, and never both in one night.
      zh: 每瓶药最多用一次，同一晚不会两瓶都用。
    always: count(cures) <= 1 and count(poisons) <= 1 and not among(cures, poisons)
  one_shot:
    text:
      en: Only a dead hunter who was not poisoned takes someone along.
      zh: 只有已出局且不是被毒死的猎人才能带走一个人。
    always: not shot or (role[shooter] == hunter and shooter not in living and shooter != poisoned)
  out_stay_out:
    text:
      en: After their last words, the dead neither vote nor act at night.
      zh: 留完遗言后，出局的人不再投票，也不再夜间行动。
    law: out_stay_out
  fair_verdict:
    text:
      en: The village wins exactly when no wolf is left, and the wolves only at parity.
      zh: 狼人全部出局即好人获胜；狼人只有在人数追平时才获胜。
    at_end: >-
      (winner == village) == (not having(living, role=wolf))
      and (winner != wolves or count(among(living, winners)) >= count(without(living, winners)))
  one_ending:
    text:
      en: The game ends exactly once, and an abort has no winner.
      zh: 一局只结束一次；中止的游戏没有胜者。
    law: one_ending

dials:
  reveal_on_death:
    label: {en: When a player dies, zh: 玩家出局时}
    default: full_role
    choices:
      full_role: {en: Show their role, zh: 公开身份}
      side_only: {en: Show their side, zh: 只公开阵营}
      never: {en: Show nothing, zh: 不公开}
  tie_rule:
    label: {en: On a tie, zh: 平票时}
    default: revote
    choices:
      revote: {en: Vote once more, zh: 重投一次}
      no_elimination: {en: Nobody is out, zh: 无人出局}
  night_seconds:
    label: {en: Seconds a night, zh: 每晚时长（秒）}
    default: 60
    range: {min: 40, max: 180}
  speech_seconds:
    label: {en: Seconds a speech, zh: 每人发言时长（秒）}
    default: 45
    range: {min: 15, max: 120}

terms:
  wolf: {en: wolf, zh: 狼人}
  seer: {en: seer, zh: 预言家}
  witch: {en: witch, zh: 女巫}
  hunter: {en: hunter, zh: 猎人}
  villager: {en: villager, zh: 村民}
  good: {en: not a wolf, zh: 好人}

facts:
  role: {secret: true, per_player: true}
  victim: {secret: true}
  curable: {secret: true} # tonight's victim, if the witch may cure them
  dosable: {secret: true} # everyone on whom she could use a potion tonight
  cures: {secret: true, start: []} # the nights on which each potion was used
  poisons: {secret: true, start: []}
  poisoned: {secret: true}
  armed: {secret: true} # the hunter, when dying with a shot to fire
  watch: {} # seconds in this half of the night
  by_night: {}
  dying: {start: []} # announced, but in `living` until their last words are over
  undecided: {}
  shooter: {}
  shot: {}
  shown: {per_player: true}
  opener: {}
  speaker: {}
  heard: {}
  tied: {}
  last_death: {start: 0}

flow:
  deal:
    name: {en: Roles, zh: 发身份}
    status:
      en: Hold your card to read your role. Show nobody. Night falls soon.
      zh: 按住卡片查看身份，别让旁人看到。天马上就黑了。
    steps:
      - deal:
          who: players
          deck: (copies(wolf, count(players) // 3) + [seer, witch, hunter] + copies(villager, 5))[:count(players)]
          show_deck: true
        title: {en: Secret roles, zh: 身份牌}
        as: roles
      - set:
          role: roles.faces
          opener: shuffled(players)[0]
      - moment: opening
      - &pack_channel
        channel: pack
        members: having(living, role=wolf)
        title: {en: Wolves, zh: 狼人频道}
      - to: having(living, role=wolf)
        tell:
          en: "The wolves are {having(players, role=wolf)}. Tap Private to plan with them, and pass for villagers by day."
          zh: "狼人是 {having(players, role=wolf)}。点“私密”就能和同伴商量，白天装成好人。"
      - to: having(living, role=seer)
        tell:
          en: Each night you learn whether one player is a wolf. Choose with care when to tell the village.
          zh: 你每晚可以查验一个人是不是狼。什么时候亮明身份，由你把握。
      - to: having(living, role=witch)
        tell:
          en: You have one cure and one poison. Late each night you may use one of them, or keep both.
          zh: 你有一瓶解药、一瓶毒药。每个后半夜可以用其中一瓶，也可以都留着。
      - to: having(living, role=hunter)
        tell:
          en: If the wolves or the vote kill you, whoever you point at with your last words dies too.
          zh: 如果你被狼人杀死或被投出局，留遗言时指认谁，就开枪带走谁。
      - to: having(living, role=villager)
        tell:
          en: You have no power but your vote. Answer your night cards anyway, to give cover to those who have.
          zh: 你没有技能，靠的是发言和投票。夜里的卡片也请照点，好掩护有技能的队友。
      - {wait: time, seconds: 20}

  # Both halves of the night run out their time, and each hands every living player exactly one card.
  # So neither the clock nor a tapping thumb shows who holds a role, or whether its holder is alive.
  night:
    name: {en: Night, zh: 前半夜}
    new_round: true
    status:
      en: "Night {round}. Everyone taps Look and answers a card, in silence."
      zh: "第 {round} 夜。请保持安静，每个人都点“查看”，回答自己的卡片。"
    steps:
      - set:
          watch: night_seconds * 3 // 5
          by_night: true
      - moment: nightfall
      - vote:
          who: having(living, role=wolf)
          options: without(living, having(living, role=wolf))
          abstain: true
          seconds: watch
        title:
          en: Whom do you kill? If you disagree, chance settles a tie.
          zh: 今晚杀谁？平票则从中随机选一人。
        in_channel: pack
        alongside: true
        as: hunt
      - vote:
          who: having(living, role=seer)
          options: without(living, having(living, role=seer))
          seconds: watch
        title:
          en: Whom do you check? You learn at midnight if they are a wolf.
          zh: 今晚查验谁？后半夜告诉你结果。
        to: having(living, role=seer)
        alongside: true
        as: sight
      - for_each: player
        in: "[p for p in living if role[p] not in [wolf, seer]]"
        do:
          - vote: {who: player, options: "without(living, player)", abstain: true, seconds: watch}
            title: {en: Whom do you trust? This tap is only for cover., zh: 你最信任谁？这一下只为掩护，不影响结果。}
            to: player
            alongside: true
      - {wait: time, seconds: watch}
      - close: hunt
      - close: sight
      - if: sight.top
        to: having(living, role=seer)
        tell:
          en: "{sight.top} is {'a wolf' if role[sight.top] == wolf else good}."
          zh: "查验结果：{sight.top} 是{wolf if role[sight.top] == wolf else good}。"

  midnight:
    name: {en: Midnight, zh: 后半夜}
    status:
      en: One more private card for everyone. Dawn comes when the time is up.
      zh: 每个人再点一张卡片。时间一到，天就亮了。
    steps:
      - set:
          watch: night_seconds - watch
          victim: shuffled(among(hunt.leaders, living))[0]
          curable: victim if not cures and (role[victim] != witch or round == 1) else None
          dosable: "[p for p in living if p == curable or (not poisons and role[p] != witch)]"
      - vote: {who: "having(living, role=witch)", options: dosable, abstain: true, seconds: watch}
        if: dosable and not curable
        title:
          en: Pick a player to poison, or abstain to keep your poison.
          zh: 要毒谁？弃权则留着毒药。
        to: having(living, role=witch)
        alongside: true
        as: potion
      - vote: {who: "having(living, role=witch)", options: dosable, abstain: true, seconds: watch}
        if: curable
        title:
          en: "{curable} was attacked. Pick {curable} to use your cure{'' if poisons else ', or anyone else to POISON them'}. Abstain to do nothing."
          zh: "今晚 {curable} 被杀。选 {curable} 是救人{'' if poisons else '，选别人是下毒'}，弃权则不用药。"
        to: having(living, role=witch)
        alongside: true
        as: potion
      - for_each: player
        in: "[p for p in living if role[p] != witch or not dosable]"
        do:
          - vote: {who: player, options: "without(living, player)", abstain: true, seconds: watch}
            title: {en: Whom do you suspect? This tap is only for cover., zh: 你最怀疑谁？这一下只为掩护，不影响结果。}
            to: player
            alongside: true
      - {wait: time, seconds: watch}
      - close: potion
      - if: dosable and potion.top
        branch:
          - if: potion.top == curable
            set: {cures: "cures + [round]", victim: null}
          - set: {poisons: "poisons + [round]", poisoned: potion.top}

  dawn:
    name: {en: Dawn, zh: 天亮}
    steps:
      # In seating order, which does not tell the bitten from the poisoned.
      - disclose:
          dying: among(living, [victim, poisoned])
      - if: not dying
        do:
          - moment: calm_dawn
          - goto: day
      - moment: dawn

  # Whoever dies gets the same card, so a hunter who holds fire stays unknown.
  last_words:
    name: {en: Last words, zh: 遗言}
    status:
      en: "Last words from {dying}."
      zh: "请 {dying} 留遗言。"
    steps:
      - set:
          last_death: round
          armed: without(having(dying, role=hunter), poisoned)[0]
      # No last words once they can change nothing.
      - disclose:
          undecided: >-
            count(without(living, dying), role=wolf) > 0
            and (armed != None or 2 * count(without(living, dying), role=wolf) < count(without(living, dying)))
      - if: undecided
        do:
          - vote: {who: dying, options: "without(living, dying)", abstain: true, seconds: speech_seconds}
            title:
              en: Point at someone? If the hunter points, it is a shot.
              zh: 要指认谁吗？猎人的指认就是开枪。
            prompt:
              en: Say your last words, then point at someone or abstain.
              zh: 先留遗言，再指认一个人或弃权。
            as: parting
          - if: among(parting.picks[armed], living)
            disclose: {shooter: armed, shot: "parting.picks[armed][0]", dying: "dying + [shot]"}
      - eliminate: dying
      - if: shot in dying
        moment: gunshot
      - for_each: player
        in: dying
        do:
          - if: reveal_on_death != never
            disclose:
              shown[player]: role[player] if reveal_on_death == full_role or role[player] == wolf else good
          - tell:
              en: "{player} is out{': ' if shown[player] else ''}{shown[player] or ''}."
              zh: "{player} 出局{'，身份是' if shown[player] else ''}{shown[player] or ''}。"
      - *pack_channel
      - channel: graveyard
        members: eliminated
        title: {en: The dead, zh: 亡者频道}
      - to: dying
        tell:
          en: Give the living no hints. Tap Private to talk freely with the dead.
          zh: 请不要给场上的人任何提示。想聊就点“私密”，只有出局的人看得到。
      - set: {dying: []}
      - check: endings
      - if: not by_night
        goto: night

  day:
    name: {en: Day, zh: 白天发言}
    quiet: true # a table that talks aloud may let every speech run out its time
    status:
      en: "Day {round}. {speaker} has the floor."
      zh: "第 {round} 天，轮到 {speaker} 发言。"
    steps:
      - set:
          by_night: false
          opener: after(living, opener)
          speaker: opener
          heard: []
      - repeat: count(living)
        until: not speaker
        do:
          - wait: spoken
            by: speaker
            seconds: speech_seconds
            prompt:
              en: Say whom you suspect and why. Type one message, or speak and then tap.
              zh: 说说你怀疑谁、为什么。可以打字发一条，也可以说完后点一下。
          - set:
              heard: heard + [speaker]
              speaker: after(without(living, heard), speaker)

  vote:
    name: {en: Vote, zh: 放逐投票}
    status: {en: "Talk freely, then vote. Who is a wolf?", zh: 自由讨论，想好了就投票。谁是狼？}
    steps:
      - moment: call_vote
      - vote: {who: living, options: living, not_self: true, abstain: true, seconds: 60 + 2 * speech_seconds}
        title: {en: Who is voted out?, zh: 放逐谁？}
        prompt: {en: Vote for the player you think is a wolf., zh: 投给你认为是狼的人。}
        as: ballot
      - set:
          tied: among(ballot.leaders, living)
      - if: not (tie_rule == revote and count(tied) > 1)
        goto: dusk

  tiebreak:
    name: {en: Revote, zh: 平票重投}
    status:
      en: "A tie: {tied}. Hear them out, then vote once more."
      zh: "{tied} 平票。听完他们的辩解，再投一次。"
    steps:
      - moment: tie
      - vote: {who: living, options: tied, not_self: true, abstain: true, seconds: 60 + speech_seconds}
        title: {en: Break the tie, zh: 平票重投}
        prompt: {en: Vote for one of the tied players., zh: 在平票的玩家中选一位。}
        as: ballot

  dusk:
    name: {en: Dusk, zh: 黄昏}
    steps:
      - set:
          dying: among(living, ballot.top)
      - if: dying
        do:
          - moment: voted_out
          - goto: last_words
      - moment: nobody_out
      - if: round - last_death >= 3
        end: stalemate
      - goto: night

# While someone is dying, a hunter's shot may still turn the game.
endings:
  village:
    if: not dying and count(living, role=wolf) == 0
    winners: without(players, having(players, role=wolf))
    verdict: {en: No wolf is left. The village wins., zh: 狼人全部出局，好人获胜。}
    moment: finale
  wolves:
    if: not dying and 2 * count(living, role=wolf) >= count(living)
    winners: having(players, role=wolf)
    verdict: {en: The wolves are as many as the rest. The wolves win., zh: 狼人数量已追平好人，狼人获胜。}
    moment: finale
  stalemate:
    verdict: {en: Three days have passed with no death. It is a draw., zh: 连续三天无人死亡，本局平局。}
    moment: finale

reveal:
  - "{role[player]}"

captions:
  players: {en: Players, zh: 玩家}
  number_of_wolves: {en: Number of wolves, zh: 狼人数}
  night: {en: Night, zh: 第几夜}
  day: {en: Day, zh: 第几天}
  died: {en: Died, zh: 死者}
  the_hunter: {en: The hunter, zh: 猎人}
  was_shot: {en: Was shot, zh: 被带走的人}
  still_alive: {en: Still alive, zh: 存活玩家}
  tied_players: {en: Tied players, zh: 平票的玩家}
  voted_out: {en: Voted out, zh: 被投出局}
  votes_against_them: {en: Votes against them, zh: 得票数}
  was_a_tie: {en: Was a tie, zh: 是否平票}
  winners: {en: Winners, zh: 获胜者}
  the_wolves: {en: The wolves, zh: 狼人}
  the_seer: {en: The seer, zh: 预言家}
  the_witch: {en: The witch, zh: 女巫}

moments:
  opening:
    kind: voice
    directive:
      en: >-
        Open the game. Say how many wolves there are, and tell the players to read their role in secret.
        Say that everyone gets cards to answer at night, whatever their role.
      zh: 宣布游戏开始。说明有几只狼，请大家悄悄查看身份，并提醒无论什么身份，夜里都有卡片要点。
    facts: {players: players, number_of_wolves: count(players) // 3}
    seconds: 20
    stock:
      en: "There are {count(players) // 3} wolves among you. Read your role in secret. At night everyone has cards to answer, whatever their role."
      zh: "你们之中藏着 {count(players) // 3} 只狼。请悄悄查看身份。无论什么身份，夜里都有卡片要点。"
  nightfall:
    kind: voice
    directive:
      en: Say that night falls. Ask for silence, and for everyone to look only at their own screen.
      zh: 宣布天黑。请大家保持安静，只看自己的屏幕。
    facts: {night: round}
    seconds: 15
    stock:
      en: Night falls. Not a word, and eyes on your own screen.
      zh: 天黑了。请别出声，只看自己的屏幕。
  calm_dawn:
    kind: voice
    directive:
      en: Say that it is morning and that nobody died. Give no reason. Say that each player now speaks in turn.
      zh: 宣布天亮，昨夜无人死亡，不要解释原因。请大家轮流发言。
    facts: {day: round}
    seconds: 15
    stock:
      en: Morning comes, and nobody has died. Speak in turn.
      zh: 天亮了，昨晚是平安夜。请轮流发言。
  dawn:
    kind: voice
    hold: true
    directive:
      en: Say that it is morning, and name who died in the night. Give no cause and no role.
      zh: 宣布天亮，说出昨夜死亡的人。不要说死因和身份。
    facts: {day: round, died: dying}
    stock:
      en: "Morning comes. {dying} did not survive the night."
      zh: "天亮了。昨晚死亡的是 {dying}。"
  gunshot:
    kind: voice
    hold: true
    directive:
      en: Say that the dying player was the hunter, and name whom they shot.
      zh: 宣布出局者是猎人，并说出被开枪带走的人。
    facts: {the_hunter: shooter, was_shot: shot}
    stock:
      en: "{shooter} was the hunter, and shoots {shot}."
      zh: "{shooter} 是猎人，开枪带走了 {shot}。"
  call_vote:
    kind: voice
    directive:
      en: Close the speeches and call the vote. Say that they may talk on while it is open. Point at nobody.
      zh: 结束轮流发言，请大家投票，并说明投票期间可以继续讨论。不要指向任何人。
    facts: {day: round, still_alive: living}
    stock:
      en: The vote is open. Argue it out first if you like, for a vote cannot be changed.
      zh: 开始投票。可以先讨论，投了就不能改。
  tie:
    kind: voice
    directive:
      en: Name the tied players, invite their defence and call one more vote. Say that a second tie spares them all.
      zh: 说出平票的玩家，请他们辩解，再请大家重投一次，并说明再次平票则无人出局。
    facts: {tied_players: tied}
    stock:
      en: "It is a tie: {tied}. Defend yourselves. If it ties again, nobody is out."
      zh: "{tied} 平票，请各自辩解。再次平票则无人出局。"
  voted_out:
    kind: voice
    hold: true
    directive:
      en: Announce who was voted out. Give no role.
      zh: 宣布谁被投票放逐。不要说身份。
    facts: {voted_out: dying, votes_against_them: "ballot.counts[ballot.top]"}
    stock:
      en: "The village has chosen {dying}."
      zh: "{dying} 被投票放逐。"
  nobody_out:
    kind: voice
    hold: true
    directive:
      en: Say that today's vote puts nobody out.
      zh: 宣布今天的投票无人出局。
    facts: {was_a_tie: ballot.tied}
    stock: {en: Nobody is voted out today., zh: 今天无人被放逐。}
  finale:
    kind: voice
    seconds: 20
    directive:
      en: Close the game. Say who won, or that it is a draw, and unmask the wolves, the seer, the witch and the hunter.
      zh: 为本局收尾。宣布谁获胜或是平局，并揭晓狼人、预言家、女巫和猎人。
    facts:
      winners: winners
      the_wolves: having(players, role=wolf)
      the_seer: having(players, role=seer)
      the_witch: having(players, role=witch)
      the_hunter: having(players, role=hunter)
    stock:
      en: >-
        The wolves were {having(players, role=wolf)}. {having(players, role=seer)} was the seer,
        {having(players, role=witch)} the witch and {having(players, role=hunter)} the hunter.
      zh: "狼人是 {having(players, role=wolf)}。预言家是 {having(players, role=seer)}，女巫是 {having(players, role=witch)}，猎人是 {having(players, role=hunter)}。"
