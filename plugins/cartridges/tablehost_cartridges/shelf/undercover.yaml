id: undercover
name: {en: Undercover, zh: 谁是卧底}
summary:
  en: Everyone has the same word except the spy, who does not know it yet. Describe yours and vote.
  zh: 大家拿到同一个词，只有卧底不同，而卧底自己也不知道。描述你的词，投票找出卧底。
synonyms: [who is the spy, word wolf, 卧底]
players: {min: 3, max: 9}
minutes: 15

rules:
  en: |
    Everyone gets a secret word. Most share one; the spy's is similar but different. With eight or more players there are two spies. Nobody is told their side.
    Each round, describe your word without saying it, then vote. Whoever has the most votes is out, however few were cast. Abstentions count for nobody.
    The civilians win when no spy is left. The spies win when only two players remain. Four rounds in a row with nobody out are a draw.
  zh: |
    每人拿到一个秘密词语。多数人的词相同，卧底的词相近但不同；八人及以上有两名卧底。没有人知道自己的身份。
    每一轮，先描述自己的词（不能直接说出来），再投票。无论总票数多少，得票最多的人出局；弃权不计票。
    卧底全部出局，平民获胜；只剩两人时卧底仍在场，卧底获胜。连续四轮无人出局则为平局。

brief:
  en: >-
    You host a light game of bluff and suspicion. Keep it brisk, be fair to every player, and enjoy the
    tension. You do not know the words or the sides until the end, so never guess at them or hint at a
    suspect. The deal and the vote are run for you; announce only the facts that you are given. If someone
    asks to stop, point them to the abort button.
  zh: >-
    你主持的是一局轻松的猜疑与伪装游戏。节奏要明快，对每位玩家一视同仁，把悬念烘托出来。
    结束之前你不知道词语和身份，所以不要猜测，也不要暗示谁可疑。发牌和投票都会自动进行，你只宣布交给你的事实。
    有人想停下时，请提醒他们点击中止按钮。

contract:
  spies:
    text:
      en: There is one spy, or two from eight players.
      zh: 有一名卧底；八人及以上有两名。
    always: count(players, side=spy) == (1 if count(players) < 8 else 2)
  two_words:
    text:
      en: Players hold the same word exactly when they are on the same side.
      zh: 同一阵营的词相同，不同阵营的词不同。
    at_end: all([(cards.faces[a] == cards.faces[b]) == (side[a] == side[b]) for a in players for b in players])
  words_hidden:
    text:
      en: The deal stays hidden until the game ends, and every ending opens it.
      zh: 游戏结束前不会揭晓发牌；无论怎样结束都会揭晓。
    law: secrets_kept
  most_votes_out:
    text:
      en: A player who alone has the most votes is out, unless a departure has just ended the game.
      zh: 独得最高票的玩家出局，除非游戏已因有人离开而结束。
    always: ballot.top not in living or (winner and departed)
  ties_spare:
    text:
      en: Nobody is out on a tie, and a round has at most one revote.
      zh: 平票时无人出局；每轮最多重投一次。
    always: (not ballot.tied or not among(ballot.leaders, without(eliminated, ruled_out))) and ballots <= 2 * round
  out_stay_out:
    text:
      en: A player who is out does not vote again.
      zh: 出局的玩家不再投票。
    law: out_stay_out
  fair_verdict:
    text:
      en: The civilians win only when no spy is left, and the spies only when one is among the last two.
      zh: 卧底全部出局时平民才获胜；卧底留到最后两人时卧底才获胜。
    at_end: >-
      not among(living, having(players, side=spy)) if winner == civilians
      else count(living) <= 2 and among(living, winners) if winner == spies
      else not winners
  ruled_by_leave:
    text:
      en: Nobody is ruled out for a description unless the table has allowed it.
      zh: 除非开局前打开了该选项，否则不会有人因描述而被判出局。
    always: strict or not ruled_out
  one_ending:
    text:
      en: The game ends exactly once, and an abort has no winner.
      zh: 一局只结束一次；中止的游戏没有胜者。
    law: one_ending

dials:
  tie_rule:
    label: {en: On a tie, zh: 平票时}
    default: no_elimination
    choices:
      no_elimination: {en: Nobody is out, zh: 无人出局}
      revote: {en: Vote once more, zh: 重投一次}
  reveal_on_death:
    label: {en: When a player is out, zh: 玩家出局时}
    default: role_only
    choices:
      never: {en: Show nothing, zh: 不公开}
      role_only: {en: Show their side, zh: 公开身份}
      full_card: {en: Show their side and word, zh: 公开身份和词语}
  strict:
    label:
      en: The host may put a player out for a typed description that is too specific
      zh: 打字的描述太直白时，主持人可判其出局
    default: false

terms:
  civilian: {en: civilian, zh: 平民}
  spy: {en: spy, zh: 卧底}

facts:
  words: {secret: true} # the spies' word, then the civilians'
  side: {secret: true, per_player: true}
  spy_count: {}
  opener: {}
  tied: {}
  ballots: {start: 0}
  going: {} # those whose descriptions are ruled on, then those ruled out
  said_it: {per_player: true} # the ruling on whoever typed their own word
  ruled_out: {start: []}
  last_out: {start: 0} # the round
  shown_side: {}
  shown_word: {}

flow:
  deal:
    name: {en: Deal, zh: 发词}
    steps:
      - draw: pairs
        as: pair
      - set:
          words: shuffled(pair)
          spy_count: 2 if count(players) >= 8 else 1
          opener: shuffled(players)[0]
      - deal:
          who: players
          deck: copies(words[0], spy_count) + copies(words[1], count(players) - spy_count)
          visibility: own
        title: {en: Secret words, zh: 秘密词语}
        as: cards
      - for_each: player
        in: players
        do:
          - set:
              side[player]: spy if cards.faces[player] == words[0] else civilian
      - moment: opening

  describe:
    name: {en: Describe, zh: 描述}
    new_round: true
    status:
      en: "Everyone describes their word, starting with {opener}."
      zh: "从 {opener} 开始，轮流描述自己的词。"
    steps:
      - wait: spoken
        by: living
        seconds: 60 + 20 * count(living)
        prompt:
          en: Describe your word without saying it. Type a line, or speak and then tap.
          zh: 描述你的词，但不要直接说出来。可以打字，也可以说完后点一下。
        as: descriptions
      - set:
          going: among(living, descriptions.said) if strict else []
      - if: going
        do:
          - for_each: player
            in: going
            do:
              - disclose:
                  said_it[player]: too_specific if contains(descriptions.said[player], cards.faces[player]) else None
          - {moment: referee, as: ruling}
          - set:
              going: "[p for p in among(going, living) if ruling.choices[p] == too_specific]"
              ruled_out: ruled_out + going
          - for_each: player
            in: going
            do:
              - eliminate: player
              - disclose:
                  last_out: round
                  shown_side: side[player] if reveal_on_death != never else None
                  shown_word: cards.faces[player] if reveal_on_death == full_card else None
              - tell:
                  en: >-
                    {player} was too specific, and is out{': a ' if shown_side else ''}{shown_side or ''}{',
                    with the word “' + shown_word + '”' if shown_word else ''}.
                  zh: "{player} 描述得太直白，被判出局{'，身份是' if shown_side else ''}{shown_side or ''}{'，词语是“' + shown_word + '”' if shown_word else ''}。"
          - check: endings
      - moment: recap

  vote:
    name: {en: Vote, zh: 投票}
    status: {en: Who has the odd word?, zh: 谁的词和大家不一样？}
    steps:
      - vote: {who: living, options: living, not_self: true, abstain: true, seconds: 90}
        title: {en: Who is the spy?, zh: 谁是卧底？}
        prompt: {en: Vote for the player you suspect., zh: 投给你怀疑的人。}
        as: ballot
      - set:
          ballots: ballots + 1
          tied: among(ballot.leaders, living)
      - if: not (tie_rule == revote and count(tied) > 1)
        goto: result

  tiebreak:
    name: {en: Revote, zh: 重新投票}
    status:
      en: "A tie: {tied}. One more vote decides."
      zh: "{tied} 平票，再投一次。"
    steps:
      - moment: tie
      - vote: {who: living, options: tied, not_self: true, abstain: true, seconds: 90}
        title: {en: Break the tie, zh: 平票重投}
        prompt: {en: Vote for one of the tied players., zh: 在平票的玩家中选一位。}
        as: ballot
      - set:
          ballots: ballots + 1

  result:
    name: {en: Result, zh: 结果}
    steps:
      - if: ballot.top in living
        eliminate: ballot.top
      - set:
          opener: after(living, opener)
      - if: ballot.top not in eliminated
        do:
          - if: round - last_out >= 4
            end: stalemate
          - moment: nobody_out
          - goto: describe
      - set:
          last_out: round
      - disclose:
          shown_side: side[ballot.top] if reveal_on_death != never else None
          shown_word: cards.faces[ballot.top] if reveal_on_death == full_card else None
      - branch:
          - if: shown_word
            tell:
              en: "{ballot.top} is out: a {shown_side}, with the word “{verbatim(shown_word)}”."
              zh: "{ballot.top} 出局，身份是{shown_side}，词语是“{verbatim(shown_word)}”。"
          - if: shown_side
            tell:
              en: "{ballot.top} is out, and was a {shown_side}."
              zh: "{ballot.top} 出局，身份是{shown_side}。"
          - tell:
              en: "{ballot.top} is out."
              zh: "{ballot.top} 出局。"
      - check: endings
      - moment: out
      - goto: describe

endings:
  civilians:
    if: count(living, side=spy) == 0
    winners: having(players, side=civilian)
    verdict: {en: The civilians win., zh: 平民获胜。}
    moment: finale
  spies:
    if: count(living) <= 2
    winners: having(players, side=spy)
    verdict:
      en: "{'The spy wins' if spy_count == 1 else 'The spies win'}."
      zh: 卧底获胜。
    moment: finale
  stalemate:
    verdict: {en: Four rounds have passed with nobody out. It is a draw., zh: 连续四轮无人出局，本局平局。}
    moment: finale

reveal:
  - "{side[player]}"
  - "{verbatim(cards.faces[player])}"

captions:
  players: {en: Players, zh: 玩家}
  number_of_spies: {en: Number of spies, zh: 卧底人数}
  describes_first: {en: Describes first, zh: 先描述的人}
  typed_descriptions: {en: Typed descriptions, zh: 文字描述}
  round: {en: Round, zh: 轮次}
  tied_players: {en: Tied players, zh: 平票的玩家}
  votes: {en: Votes, zh: 票数}
  was_a_tie: {en: Was a tie, zh: 是否平票}
  voted_out: {en: Voted out, zh: 被投出局}
  votes_against_them: {en: Votes against them, zh: 得票数}
  their_side: {en: Their side, zh: 其身份}
  players_left: {en: Players left, zh: 剩余玩家}
  winning_side: {en: Winning side, zh: 获胜阵营}
  winners: {en: Winners, zh: 获胜者}
  spies: {en: Spies, zh: 卧底}
  spy_word: {en: Spy word, zh: 卧底的词}
  civilian_word: {en: Civilian word, zh: 平民的词}

moments:
  opening:
    kind: voice
    directive:
      en: >-
        Open the game. Say how many spies there are, tell the players to look at their secret word, and
        name who describes first.
      zh: 宣布游戏开始。说明有几名卧底，请大家查看自己的秘密词语，并点名第一位描述的人。
    facts: {players: players, number_of_spies: spy_count, describes_first: opener}
    stock:
      en: >-
        The words are dealt, and {'one of you is a spy' if spy_count == 1 else 'two of you are spies'}.
        Hold your card to read it. {opener}, you describe first.
      zh: "词语已发好，你们之中有 {spy_count} 名卧底。按住卡片查看自己的词。请 {opener} 先描述。"
  # It is judged without the words, so that the host stays impartial and a stand-in can go on playing.
  referee:
    kind: ruling
    directive:
      en: >-
        Rule on each description. It is too specific only if a stranger could name the one thing meant from
        it alone, or if it spells, rhymes or translates a word. That player is out, so when in doubt it is
        fair. You are not told the words: guess at none in your remark.
      zh: 逐条裁定这些描述。只有外人单凭这句话就能说出唯一的答案，或者用了拼写、谐音、翻译来提示，才算太直白。被判太直白的人会出局，所以拿不准就算合规。你不知道词语，点评时也不要猜。
    facts: {typed_descriptions: descriptions.said}
    each: going
    settled: said_it
    choices:
      fair: {en: Fair, zh: 合规}
      too_specific: {en: Too specific, zh: 太直白}
    default: fair
    stakes: [too_specific]
    seconds: 30
  recap:
    kind: voice
    directive:
      en: >-
        Close the descriptions and call the vote. If any were typed, recall them briefly and evenly.
        Point at nobody.
      zh: 结束描述，请大家投票。如果有人打字描述，就不偏不倚地简短回顾。不要指向任何人。
    facts: {round: round, typed_descriptions: descriptions.said}
    stock:
      en: Time to vote. Whose description did not quite fit?
      zh: 开始投票。谁的描述不太对劲？
  tie:
    kind: voice
    directive:
      en: Name the tied players, and call one more vote between them. Say that a second tie spares them all.
      zh: 说出平票的玩家，请大家在他们之中再投一次，并说明再次平票则无人出局。
    facts: {tied_players: tied}
    stock:
      en: "It is a tie: {tied}. Vote once more; if it ties again, nobody is out."
      zh: "{tied} 平票。请再投一次；再次平票则无人出局。"
  nobody_out:
    kind: voice
    directive:
      en: Say that this vote puts nobody out, and name who describes first in the next round.
      zh: 宣布本轮投票无人出局，并点名下一轮第一位描述的人。
    facts: {votes: ballot.counts, was_a_tie: ballot.tied, describes_first: opener}
    stock:
      en: "Nobody is out this round. Describe your words again, starting with {opener}."
      zh: "本轮无人出局。请再描述一轮，从 {opener} 开始。"
  out:
    kind: voice
    directive:
      en: >-
        Announce who was voted out, with their side only if it is given. Say that the game goes on, and
        name who describes first in the next round.
      zh: 宣布谁被投票出局；只有给出了身份才可以说身份。说明游戏继续，并点名下一轮第一位描述的人。
    facts:
      voted_out: ballot.top
      votes_against_them: ballot.counts[ballot.top]
      their_side: shown_side
      players_left: living
      describes_first: opener
    stock:
      en: "A spy is still among the {count(living)} of you. {opener}, you open the next round."
      zh: "剩下的 {count(living)} 人中仍有卧底。下一轮从 {opener} 开始。"
  finale:
    kind: voice
    seconds: 20
    directive:
      en: Close the game. Say who won, or that it is a draw; unmask every spy, and give both words.
      zh: 为本局收尾。宣布谁获胜或是平局，揭晓每一名卧底，并公布两个词语。
    facts:
      winning_side: civilian if winner == civilians else spy if winner == spies else None
      winners: winners
      spies: having(players, side=spy)
      spy_word: verbatim(words[0])
      civilian_word: verbatim(words[1])
    stock:
      en: >-
        {'The spy was' if spy_count == 1 else 'The spies were'} {having(players, side=spy)}, with
        “{verbatim(words[0])}”. Everyone else had “{verbatim(words[1])}”.
      zh: "卧底是 {having(players, side=spy)}，词语是“{verbatim(words[0])}”。平民的词语是“{verbatim(words[1])}”。"

content:
  pairs:
    credit: Model-written for this project.
    headings: [civilian, citizen, undercover, spy, impostor, imposter, 平民, 卧底, 好人, 间谍]
    en: |
      coffee | tea; milk | yogurt; butter | cheese; honey | jam
      ketchup | mustard; pizza | lasagna; burger | sandwich; pancake | waffle
      muffin | doughnut; cookie | brownie; bagel | croissant; noodles | rice
      soup | stew; taco | burrito; sushi | dumpling; bacon | sausage
      popcorn | pretzel; lollipop | marshmallow; chocolate | caramel; smoothie | lemonade
      cereal | porridge; omelette | quiche; pudding | jelly; apple | pear
      lemon | orange; peach | plum; strawberry | cherry; banana | mango
      grape | blueberry; onion | garlic; carrot | potato; broccoli | cabbage
      cucumber | celery; peanut | almond; cinnamon | vanilla; breakfast | supper
      picnic | barbecue; lobster | crab; lion | tiger; wolf | fox
      horse | donkey; sheep | goat; duck | swan; frog | lizard
      bee | mosquito; butterfly | ladybug; dolphin | shark; octopus | squid
      rabbit | hamster; eagle | parrot; penguin | seal; snail | turtle
      monkey | sloth; elephant | hippo; giraffe | camel; panda | koala
      spider | scorpion; squirrel | raccoon; peacock | flamingo; hedgehog | porcupine
      puppy | kitten; dragon | dinosaur; ghost | zombie; witch | fairy
      pirate | cowboy; knight | ninja; mermaid | unicorn; robot | alien
      clown | magician; doctor | vet; teacher | coach; pilot | astronaut
      firefighter | lifeguard; plumber | electrician; farmer | gardener; waiter | cashier
      singer | actor; barber | tailor; piano | accordion; guitar | violin
      trumpet | flute; drum | tambourine; opera | ballet; concert | festival
      cinema | theater; library | bookshop; museum | aquarium; zoo | circus
      hotel | hostel; hospital | pharmacy; castle | palace; tent | cabin
      attic | basement; bridge | tunnel; airport | harbor; lighthouse | windmill
      elevator | escalator; bus | tram; bicycle | scooter; helicopter | drone
      canoe | raft; taxi | ambulance; tractor | bulldozer; rocket | submarine
      skiing | skating; tennis | badminton; soccer | rugby; golf | bowling
      boxing | karate; yoga | gymnastics; surfing | sailing; hiking | jogging
      swing | seesaw; kite | balloon; trampoline | hammock; crossword | jigsaw
      doll | puppet; pillow | blanket; sofa | armchair; curtain | carpet
      fridge | oven; toaster | kettle; fork | chopsticks; mug | bottle
      broom | mop; soap | shampoo; shower | bathtub; towel | napkin
      comb | razor; perfume | deodorant; candle | flashlight; hammer | screwdriver
      scissors | knife; glue | stapler; pencil | crayon; diary | calendar
      newspaper | magazine; umbrella | raincoat; gloves | socks; scarf | necktie
      boots | sandals; helmet | crown; necklace | bracelet; pajamas | bathrobe
      zipper | shoelace; telescope | microscope; headphones | microphone; mirror | window
      river | lake; beach | desert; volcano | geyser; fog | smoke
      rainbow | sunset; thunder | fireworks; rose | tulip; snowman | scarecrow
      wedding | graduation; sneeze | hiccup; beard | eyebrow; elbow | knee
    zh: |
      豆浆 | 牛奶; 包子 | 饺子; 馒头 | 花卷; 汤圆 | 粽子; 油条 | 麻花; 米线 | 拉面
      凉皮 | 酸辣粉; 月饼 | 蛋黄酥; 烧饼 | 煎饼; 肉夹馍 | 汉堡; 烤鸭 | 烧鸡; 臭豆腐 | 螺蛳粉
      糖葫芦 | 棉花糖; 奶茶 | 咖啡; 酱油 | 陈醋; 花椒 | 芥末; 瓜子 | 花生; 薯片 | 锅巴
      果冻 | 布丁; 蛋挞 | 泡芙; 腊肉 | 香肠; 皮蛋 | 咸鸭蛋; 小龙虾 | 大闸蟹; 酸梅汤 | 凉茶
      八宝粥 | 芝麻糊; 冰棍 | 刨冰; 辣条 | 牛肉干; 炒饭 | 盖浇饭; 馄饨 | 烧卖; 榨菜 | 泡菜
      蜂蜜 | 白糖; 年糕 | 糍粑; 夜宵 | 下午茶; 橘子 | 柚子; 荔枝 | 龙眼; 西瓜 | 哈密瓜
      草莓 | 樱桃; 榴莲 | 菠萝蜜; 苹果 | 鸭梨; 甘蔗 | 玉米; 土豆 | 红薯; 大葱 | 韭菜
      黄瓜 | 苦瓜; 香菇 | 木耳; 核桃 | 板栗; 生姜 | 大蒜; 莲藕 | 竹笋; 老虎 | 狮子
      熊猫 | 考拉; 蝴蝶 | 蜻蜓; 蚊子 | 苍蝇; 鸭子 | 大鹅; 海豚 | 鲸鱼; 乌龟 | 蜗牛
      兔子 | 仓鼠; 孔雀 | 凤凰; 骆驼 | 毛驴; 青蛙 | 壁虎; 章鱼 | 水母; 猴子 | 猩猩
      狐狸 | 黄鼠狼; 燕子 | 麻雀; 企鹅 | 北极熊; 知了 | 蟋蟀; 大象 | 河马; 刺猬 | 松鼠
      孙悟空 | 哪吒; 嫦娥 | 织女; 财神 | 月老; 神仙 | 妖怪; 皇帝 | 将军; 机器人 | 外星人
      医生 | 护士; 班主任 | 教练; 快递员 | 外卖员; 保安 | 交警; 厨师 | 面点师; 飞行员 | 宇航员
      导游 | 司机; 魔术师 | 小丑; 同桌 | 室友; 邻居 | 亲戚; 理发师 | 化妆师; 二胡 | 小提琴
      古筝 | 琵琶; 笛子 | 唢呐; 相声 | 小品; 京剧 | 话剧; 广场舞 | 广播操; 太极拳 | 瑜伽
      书法 | 国画; 剪纸 | 刺绣; 春联 | 年画; 红包 | 礼物; 鞭炮 | 烟花; 灯笼 | 蜡烛
      舞狮 | 赛龙舟; 庙会 | 夜市; 春节 | 中秋节; 婚礼 | 生日会; 军训 | 春游; 寒假 | 周末
      图书馆 | 书店; 超市 | 菜市场; 食堂 | 饭馆; 动物园 | 水族馆; 酒店 | 民宿; 温泉 | 桑拿
      长城 | 故宫; 胡同 | 四合院; 阳台 | 屋顶; 高铁 | 地铁; 公交车 | 出租车; 自行车 | 电动车
      轮船 | 竹筏; 摩天轮 | 过山车; 秋千 | 跷跷板; 风筝 | 气球; 跳绳 | 踢毽子; 乒乓球 | 羽毛球
      篮球 | 排球; 滑雪 | 溜冰; 象棋 | 围棋; 积木 | 拼图; 捉迷藏 | 丢手绢; 拔河 | 掰手腕
      爬山 | 跑步; 枕头 | 被子; 凉席 | 地毯; 蚊帐 | 窗帘; 空调 | 电风扇; 冰箱 | 洗衣机
      微波炉 | 电饭锅; 筷子 | 勺子; 保温杯 | 热水袋; 扫帚 | 拖把; 香皂 | 洗发水; 牙刷 | 梳子
      花露水 | 风油精; 毛巾 | 纸巾; 剪刀 | 指甲钳; 铅笔 | 粉笔; 橡皮 | 修正带; 字典 | 课本
      书包 | 行李箱; 雨伞 | 草帽; 围巾 | 手套; 拖鞋 | 雨靴; 旗袍 | 汉服; 秋裤 | 睡衣
      项链 | 手镯; 口罩 | 墨镜; 耳机 | 音箱; 算盘 | 计算器; 瀑布 | 喷泉; 沙漠 | 草原
      彩虹 | 晚霞; 荷花 | 牡丹; 打喷嚏 | 打哈欠; 眉毛 | 胡子
