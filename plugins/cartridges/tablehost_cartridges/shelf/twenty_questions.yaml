id: twenty_questions
name: {en: 20 Questions, zh: 二十问}
summary:
  en: A secret is sealed in an envelope. Find it with questions that can be answered yes or no.
  zh: 谜底已经封进信封。只能问“是不是”，看你们能否把它猜出来。
synonyms: [twenty questions, animal vegetable mineral, 二十个问题, 20问, 猜东西]
players: {min: 1, max: 20}
minutes: 10

rules:
  en: |
    The host thinks of something and seals it in an envelope. With no host, the stand-in does. Whoever has seen the answer does not guess.
    Ask yes-or-no questions in the chat, one at a time. End a question or a guess with a question mark; the rest is table talk, and free.
    Each question or guess uses one turn. The first to name the answer wins. When the questions run out, the table has one last guess.
    Alone with no host, you play the house: pick your questions from a list, and guess when you are ready.
  zh: |
    主持人想好一样东西，封进信封；没有主持人时由替补主持出题。看过谜底的人不参与猜题。
    在聊天里提能用“是”或“不是”回答的问题，一次一个。提问或猜答案请以问号结尾，其余的话算讨论，不扣次数。
    每提一问或猜一次，用掉一次机会。最先说中谜底的人获胜。次数用完后，全场还能最后猜一次。
    只有你一个人又没有主持人时，由系统出题：从列表里选问题，有把握了就猜。

brief:
  en: >-
    You keep the secret in a game of twenty questions. Be truthful, quick and a little tantalising. The answer
    is in an envelope, and you are shown it only when a ruling is due, so answer no question about it at any
    other time and offer no hints. The board and the count are kept for you. If someone asks to stop, point
    them to the abort button.
  zh: 你是“二十问”里守着谜底的人。回答要诚实、干脆，可以稍微吊吊胃口。谜底在信封里，只有轮到你裁定时才会给你看，所以其他时候不要回答有关谜底的问题，也不要给提示。白板和计数会自动更新。有人想停下时，请提醒他们点击中止按钮。

contract:
  sealed_first:
    text:
      en: The answer is in an envelope before the first question.
      zh: 第一个问题提出之前，谜底已经封进信封。
    always: not record or (envelope.text if thing else puzzle.answer)
  answer_hidden:
    text:
      en: The envelope stays shut until the game ends, and every ending opens it.
      zh: 信封在游戏结束前不会打开；无论怎样结束都会打开。
    law: secrets_kept
  counted:
    text:
      en: Each question used is on the board, and only one last guess follows the agreed number.
      zh: 用掉的每一问都记在白板上；约定的次数用完后，只能再猜一次。
    always: count(record) == used and used <= questions + 1
  talk_is_free:
    text:
      en: Table talk never uses a question.
      zh: 讨论不扣次数。
    always: all([row[2] != aside for row in record])
  fair_win:
    text:
      en: A guesser wins only by a right guess, and never after seeing the answer.
      zh: 只有猜中才算获胜，看过谜底的人不能靠猜中获胜。
    at_end: winner != solved or (record[0][2] == right and winners == [asker] and asker not in insiders)
  every_chance:
    text:
      en: The secret wins only after every question and the last guess.
      zh: 所有提问和最后一猜都用完，才算没猜出来。
    at_end: winner != stumped or used == questions + 1
  one_ending:
    text:
      en: The game ends exactly once, and an abort has no winner.
      zh: 一局只结束一次；中止的游戏没有胜者。
    law: one_ending

dials:
  questions:
    label: {en: Questions, zh: 提问次数}
    default: 20
    range: {min: 5, max: 30}
  kept_by:
    label: {en: The secret is kept by, zh: 谁来出题}
    default: the_host
    choices:
      the_host: {en: The host or stand-in, zh: 主持人或替补主持}
      the_house: {en: The house (pick questions from a list), zh: 系统（从列表里选问题）}

terms:
  "yes": &yes {en: "Yes", zh: 是}
  "no": &no {en: "No", zh: 不是}
  unclear: &unclear {en: Unclear, zh: 说不准}
  not_applicable: &not_applicable {en: Not applicable, zh: 不适用}
  right: &right {en: Right guess, zh: 猜中了}
  aside: &aside {en: Table talk (free), zh: 只是讨论（不扣次数）}
  col_number: {en: "#", zh: 序号}
  col_question: {en: Question, zh: 问题}
  col_ruling: {en: Answer, zh: 回答}
  asked_aloud: {en: (asked aloud), zh: （口头提问）}
  make_a_guess: {en: I want to guess, zh: 我要猜答案}
  get_a_clue: {en: Give me a clue, zh: 给我一条线索}
  clue_given: {en: Given, zh: 已给出}
  is_animal: {en: "Is it an animal?", zh: 是动物吗？}
  is_food: {en: "Is it mainly a food?", zh: 主要是用来吃的吗？}
  is_made: {en: "Is it made by people?", zh: 是人做出来的吗？}
  is_plant: {en: "Is it a plant, or part of one?", zh: 是植物或植物的一部分吗？}
  is_big: {en: "Is it bigger than a person?", zh: 比人大吗？}
  is_small: {en: "Can you hold it in one hand?", zh: 一只手拿得住吗？}
  is_indoors: {en: "Is it often found in a home?", zh: 家里常见吗？}
  is_flying: {en: "Does it fly, or appear in the sky?", zh: 会飞或者出现在天上吗？}
  is_aquatic: {en: "Does it live or travel in water?", zh: 在水里生活或航行吗？}
  is_furry: {en: "Does it have fur?", zh: 是毛茸茸的哺乳动物吗？}
  is_electric: {en: "Does it use electricity?", zh: 要用电吗？}
  is_vehicle: {en: "Is it a vehicle?", zh: 是交通工具吗？}
  is_metal: {en: "Is much of it metal?", zh: 有不少部分是金属吗？}
  is_sweet: {en: "Does it taste sweet?", zh: 是甜的吗？}
  is_cold: {en: "Does it have to do with cold?", zh: 和寒冷有关吗？}
  is_round: {en: "Is it round?", zh: 是圆的吗？}
  is_fun: {en: "Is it for sport, play or music?", zh: 是用来运动、玩耍或演奏的吗？}
  is_bright: {en: "Does it shine or light up?", zh: 会发亮吗？}

captions:
  questions_allowed: {en: Questions allowed, zh: 提问次数}
  a_place_to_start_from: {en: A place to start from, zh: 可以从这里想起}
  hint: {en: Hint, zh: 范围}
  guessers: {en: Guessers, zh: 猜的人}
  asked_by: {en: Asked by, zh: 提问者}
  question: {en: Question, zh: 问题}
  questions_left: {en: Questions left, zh: 剩余次数}
  answer: {en: Answer, zh: 谜底}
  found_by: {en: Found by, zh: 猜中的人}
  questions_newest_first: {en: Latest questions first, zh: 提问记录（从新到旧）}

facts:
  names: {secret: true} # what counts as naming the answer
  hit: {secret: true}
  clue: {}
  keeper: {}
  insiders: {start: []}
  asker: {}
  line: {}
  outcome: {}
  used: {start: 0}
  record: {start: []} # the board's rows, newest first
  unanswered: {start: 0}
  reminded: {start: []}
  unasked:
    start: [is_animal, is_made, is_food, is_plant, is_big, is_small, is_indoors, is_flying, is_aquatic,
            is_furry, is_electric, is_vehicle, is_metal, is_sweet, is_cold, is_round, is_fun, is_bright]
  # People often leave out the question mark, so these mark a question too.
  marks: {start: ["?", ？, 吗, 是不是, 是否, 有没有, 会不会, 能不能, 我猜]}
  phrases: {start: [is it, does it, can it, has it, was it, are they, my guess]}
  # The house settles only a plain guess. "Is it bigger than a cat?" has the word, and is not a guess of it.
  openers:
    start: ["", is it, is it a, is it an, is it the, it is, it is a, it's, it's a, it's an, it's the,
            my guess is, 是, 是不是, 它是, 它是不是, 我猜, 我猜是, 答案是, 谜底是]
  closers: {start: ["", 吗, 吧]}

flow:
  think:
    name: {en: Choose a secret, zh: 出题}
    status: {en: A secret is being chosen and sealed., zh: 正在想谜底，想好就封进信封。}
    steps:
      - if: kept_by == the_host and (host or without(living, stand_in))
        do:
          - draw: places
            as: place
          - moment: choose
            as: puzzle
      - if: puzzle.by and without(living, keyholders)
        do:
          - set:
              keeper: puzzle.by
              insiders: keyholders
              names: "[puzzle.answer]"
          - board:
              text:
                en: "Hint: {verbatim(puzzle.hint)}\nQuestions left: {questions}"
                zh: "提示：{verbatim(puzzle.hint)}\n还能问 {questions} 次"
          - moment: opening
          - goto: ask
      # Nobody else could think of one, or whoever did has nobody to ask it.
      - if: puzzle.by
        reveal: puzzle
      - draw: things
        as: thing
      - set:
          names: thing[:3]
      - deposit:
          text: {en: "{verbatim(thing[0])}", zh: "{verbatim(thing[1])}"}
        title: {en: The answer, zh: 谜底}
        as: envelope
      - tell:
          en: The house has sealed something familiar in the envelope. Pick up to {questions} questions from the list, and guess when you are ready.
          zh: 系统已经把一样大家都熟悉的东西封进了信封。从列表里选问题，最多问 {questions} 次，有把握了就猜。

  pick:
    name: {en: Pick a question, zh: 选问题}
    status:
      en: "Pick a question, or guess. Questions left: {questions - used}."
      zh: "选一个问题，或者直接猜。还能问 {questions - used} 次。"
    steps:
      - if: used == questions or (clue and not unasked)
        goto: ask
      - vote:
          who: living
          options: >-
            [make_a_guess] + ([get_a_clue] if not clue and used >= min([8, questions - 2]) else []) + unasked
          seconds: 120
        title: {en: "Question {used + 1}", zh: "第 {used + 1} 问"}
        prompt: {en: "Pick a question, or guess.", zh: 选一个问题，或者直接猜。}
        as: menu
      - set:
          line: shuffled(menu.leaders)[0]
      - branch:
          - if: not line
            goto: pick
          - if: line == make_a_guess
            goto: ask
          - if: line == get_a_clue
            do:
              - disclose: {clue: "thing[4:]", outcome: clue_given}
              - tell: {en: "A clue: {verbatim(clue[0])}", zh: "线索：{verbatim(clue[1])}"}
          - do:
              - disclose:
                  outcome: "yes if contains(thing[3], line[3:]) else no"
                  unasked: without(unasked, line)
              - tell: {en: "{line} {outcome}.", zh: "{line}{outcome}。"}
      - goto: write

  ask:
    name: {en: Ask, zh: 提问}
    status:
      en: >-
        {'No questions are left. Agree on one last guess' if used == questions
        else 'Type your guess in the chat' if not keeper else 'Ask a yes-or-no question, or guess'}.
        Used: {used} of {questions}.
      zh: "{'次数用完了，商量好再最后猜一次' if used == questions else '请在聊天里写下你猜的答案' if not keeper else '提一个是非题，或者直接猜'}。已问 {used}/{questions}。"
    steps:
      - check: endings
      - wait: spoken
        by: without(living, insiders)
        first: true
        seconds: 120
        prompt:
          en: "Type {'a question or a guess' if keeper and used < questions else 'your guess'} in the chat, ending with a question mark."
          zh: "在聊天里写下{'问题或你猜的答案' if keeper and used < questions else '你猜的答案'}，以问号结尾。"
        as: heard
      - if: not heard.first
        goto: ask
      # With nobody to talk to, every line is meant for the keeper.
      - if: >-
          heard.line and count(without(living, insiders)) > 1
          and not [mark for mark in marks if mark in heard.line]
          and not [phrase for phrase in phrases if contains(heard.line, phrase)]
        do:
          - if: heard.first not in reminded
            tell:
              en: That was table talk, which is free. To ask or guess, end with a question mark.
              zh: 这句算讨论，不扣次数。想提问或猜答案，请以问号结尾。
            to: heard.first
          - set:
              reminded: without(reminded, heard.first) + [heard.first]
          - goto: ask
      - set:
          asker: heard.first
          line: heard.line
          hit: >-
            [name for name in names if contains(line, name) for opener in openers for closer in closers
            if same(line, opener + ' ' + name + closer)]
      - if: keeper
        goto: rule
      - if: not line
        do:
          - tell: {en: "The house cannot hear you, so type your guess.", zh: 系统听不到你说话，请把答案打出来。}
            to: asker
          - goto: pick
      - disclose:
          outcome: right if hit else no
      - if: outcome == no
        tell: {en: "“{verbatim(line)}” is not the answer.", zh: "“{verbatim(line)}”不是谜底。"}
      - goto: write

  rule:
    name: {en: Answer, zh: 回答}
    status:
      en: "{asker} has asked. Hold the next question until the answer is in."
      zh: "{asker} 已提问。等回答出来，再问下一个。"
    steps:
      - moment: reply
        as: ruling
        by: keeper if keeper in living else None
      - set:
          outcome: ruling.choice
          insiders: insiders + without(keyholders, insiders)
          unanswered: 0 if ruling.by or outcome == right else unanswered + 1
      # A stand-in can be handed their own question, and sees the answer to rule on it.
      - if: outcome == right and asker in insiders
        do:
          - tell:
              en: "{asker} has now seen the answer and cannot win by it, so that guess does not count."
              zh: "{asker} 已经看过谜底，不能靠它获胜，这次猜测不算。"
          - goto: ask
      - if: outcome == aside
        goto: ask

  write:
    name: {en: Board, zh: 记录}
    steps:
      - set:
          used: used + 1
          record: "[[used, line or asked_aloud, outcome]] + record"
      - board:
          text:
            en: "Hint: {verbatim(puzzle.hint if keeper else clue[0] or 'something familiar')}\nQuestions left: {max([0, questions - used])}"
            zh: "提示：{verbatim(puzzle.hint if keeper else clue[1] or '大家都熟悉的东西')}\n还能问 {max([0, questions - used])} 次"
          columns: [col_number, col_question, col_ruling]
          rows: record
      - branch:
          - if: outcome == right
            end: solved
          - if: used > questions
            end: stumped
          - if: used == questions
            tell:
              en: That was the last question. Talk it over, then make one last guess.
              zh: 提问次数用完了。商量一下，最后再猜一次。
      - if: keeper
        goto: ask
      - goto: pick

endings:
  solved:
    winners: asker
    verdict:
      en: "{asker} got it on turn {used}: {verbatim(names[0])}."
      zh: "{asker} 第 {used} 问猜中了：{verbatim(names[1] or names[0])}。"
    moment: finale
  stumped:
    winners: keeper
    verdict:
      en: "Nobody got it. The answer was: {verbatim(names[0])}."
      zh: "没有人猜中。谜底是：{verbatim(names[1] or names[0])}。"
    moment: finale
  stalled:
    if: not without(living, insiders) or unanswered >= 3
    verdict:
      en: "Nobody is left to {'answer' if unanswered >= 3 else 'guess'}, so the game ends with no winner."
      zh: "没有人能继续{'回答' if unanswered >= 3 else '猜'}了，本局结束，不分胜负。"

moments:
  choose:
    kind: compose
    directive:
      en: >-
        Think of one thing that everyone here knows and could find with yes-or-no questions. The answer is its
        usual name and nothing more. The hint is a broad kind, in a word or two, that does not give it away.
        If you need an idea, start from the place given.
      zh: 想一样在场的人都知道、靠是非题能问出来的东西。谜底只写它最常用的名字。范围只写一个宽泛的类别，不要泄底。没有头绪的话，可以从给出的地点想起。
    facts: {questions_allowed: questions, a_place_to_start_from: verbatim(place)}
    public:
      hint: {label: {en: "Its broad kind, which everyone sees", zh: 大致范围（所有人可见）}}
    secret:
      answer: {label: {en: The secret answer, zh: 谜底}}
    seconds: 90
  opening:
    kind: voice
    directive:
      en: >-
        Open the game. Say that the answer is sealed, give the hint and the number of questions, and invite a
        first yes-or-no question in the chat.
      zh: 宣布游戏开始。说明谜底已经封好，给出范围和提问次数，请大家在聊天里提第一个是非题。
    facts: {hint: verbatim(puzzle.hint), questions_allowed: questions, guessers: "without(living, insiders)"}
    stock:
      en: "The answer is sealed. The hint: {verbatim(puzzle.hint)}. You have {questions} yes-or-no questions. Who asks first?"
      zh: "谜底已经封好，范围是：{verbatim(puzzle.hint)}。一共可以问 {questions} 个是非题，谁先来？"
  reply:
    kind: ruling
    directive:
      en: >-
        Answer the question truthfully about the secret. It is a right guess only if it names the secret itself,
        by any usual name; a wrong guess is a no. Choose unclear if it depends or you cannot tell, and not
        applicable if the question makes no sense for this thing. If the line is not a yes-or-no question or a
        guess put to you, it is table talk. Keep any remark to a few words that state the ruling and give no hint.
      zh: 对照谜底如实回答。只有说出了谜底本身（常用的别名也算）才是猜中，猜错了就答不是。要看情况或拿不准时选说不准，问题对这样东西不成立时选不适用。如果这句话不是向你提的是非题，也不是在猜答案，就算讨论。要附言的话，只用几个字说出裁定，不给提示。
    facts:
      asked_by: asker
      question: verbatim(line) if line else asked_aloud
      questions_left: questions - used
    key: {answer: verbatim(puzzle.answer)}
    choices:
      "yes": *yes
      "no": *no
      unclear: *unclear
      not_applicable: *not_applicable
      right: *right
      aside: *aside
    settled: right if hit else None
    default: aside
    stakes: [right]
    stock:
      en: "{ruling.choice if ruling.choice != aside else 'That used no question' if ruling.by else 'No answer came, so that used no question. Ask again'}."
      zh: "{ruling.choice if ruling.choice != aside else '这句不扣次数' if ruling.by else '没有等到回答，这次不扣次数，请再问一遍'}。"
    seconds: 45
  finale:
    kind: voice
    directive:
      en: The envelope is open. Say the answer, credit whoever found it or the nearest question, and offer a rematch.
      zh: 信封已经打开。说出谜底，夸一夸猜中的人或最接近的那一问，再问问要不要再来一局。
    facts:
      answer: "[verbatim(name) for name in names[:2]]"
      found_by: asker if winner == solved else None
      questions_newest_first: record
    stock:
      en: The envelope is open, so you can check that the answer never changed. Another game?
      zh: 信封已经打开，可以核对谜底从未改过。再来一局？

content:
  places:
    fixed: true
    credit: Model-written for Tablehost.
    en: >-
      a kitchen; the seaside; a farm; a classroom; a city street; a forest; a hospital; a sports ground; the night sky;
      a market; a zoo; a bathroom; a station; a birthday party; a garden; a toolbox; a concert; a camping trip;
      a wardrobe; a museum; a fairy tale; a world tour; a snowy day; an office
    zh: 厨房;海边;农场;教室;街头;森林;医院;运动场;夜空;菜市场;动物园;浴室;车站;生日会;花园;工具箱;音乐会;露营地;衣柜;博物馆;神话故事;环球旅行;下雪天;办公室
  # One list serves both languages, so that a guess in either counts.
  # English name | Chinese name | another name | the questions that get a yes | English clue | Chinese clue
  things:
    fixed: true
    credit: Model-written and model-labelled for Tablehost.
    en: |
      cat | 猫 | 猫咪 | animal indoors furry | said to have nine lives | 据说有九条命
      elephant | 大象 | 象 | animal big | known for never forgetting | 鼻子能当手用
      penguin | 企鹅 | penguins | animal aquatic cold | always dressed for dinner | 总穿着燕尾服
      whale | 鲸鱼 | 鲸 | animal big aquatic | a singer that comes up for air | 头顶会喷水
      butterfly | 蝴蝶 | butterflies | animal small flying | it used to crawl | 小时候只会爬
      goldfish | 金鱼 | fish | animal small indoors aquatic | it goes round and round a bowl | 整天在缸里转圈
      polar bear | 北极熊 | 白熊 | animal big aquatic furry cold | a hunter in a white coat | 一身白衣的猎手
      bat | 蝙蝠 | bats | animal small flying furry | it sleeps upside down | 倒挂着睡觉
      firefly | 萤火虫 | lightning bug | animal small flying bright | a lantern on summer nights | 夏夜里提着灯笼
      panda | 熊猫 | 大熊猫 | animal furry | it looks the same in an old film | 拍不出彩色照片
      apple | 苹果 | apples | food plant small indoors sweet round | it keeps the doctor away | 据说砸中过牛顿
      banana | 香蕉 | bananas | food plant small indoors sweet | its wrapper is a hazard | 踩到它的皮会滑倒
      carrot | 胡萝卜 | 红萝卜 | food plant small indoors | a snowman's nose | 雪人的鼻子
      onion | 洋葱 | onions | food plant small indoors round | it brings a cook to tears | 谁切谁流泪
      ice cream | 冰淇淋 | 冰激凌 | food made small indoors sweet cold | it comes by the scoop | 吃慢了就化
      chocolate | 巧克力 | chocolate bar | food made small indoors sweet | it comes dark, milk or white | 情人节的常客
      pizza | 披萨 | 比萨 | food made indoors round | it arrives in a flat square box | 装在扁扁的方盒里送上门
      noodles | 面条 | pasta | food made indoors | long, thin and slurped | 又细又长，吸溜着吃
      sunflower | 向日葵 | 葵花 | plant round | it turns to follow the day | 瓜子的老家
      pine tree | 松树 | pine | plant big cold | it has needles and never sews | 浑身是针，四季常青
      bicycle | 自行车 | bike | made vehicle metal fun | once learned, never forgotten | 两个轮子，全靠脚蹬
      airplane | 飞机 | plane | made big flying electric vehicle metal bright | it has wings that never flap | 有翅膀却从不扇动
      submarine | 潜水艇 | 潜艇 | made big aquatic electric vehicle metal | it sinks on purpose | 故意往下沉
      train | 火车 | 列车 | made big electric vehicle metal bright | it never leaves its tracks | 一节连一节，从不出轨
      fridge | 冰箱 | refrigerator | made indoors electric metal cold bright | its light is on only when you look | 一开门灯就亮
      phone | 手机 | smartphone | made small indoors electric metal bright | you check it too often | 你一天要看它几十次
      umbrella | 雨伞 | 伞 | made small indoors | it goes up when the rain comes down | 天一哭它就开花
      scissors | 剪刀 | 剪子 | made small indoors metal | it beats paper | 赢得了布，赢不了石头
      piano | 钢琴 | grand piano | made big indoors fun | many keys and no doors | 一口黑白相间的牙
      kite | 风筝 | 纸鸢 | made small flying fun | it pulls at its string | 飞得再高也有人牵着
      basketball | 篮球 | ball | made small round fun | it is always being put through a hoop | 人人抢它，抢到又扔掉
      candle | 蜡烛 | candles | made small indoors bright | it gets shorter as it works | 越干活越矮
      snowman | 雪人 | snow man | made cold round fun | he dreads the spring | 太阳一出就消瘦
      moon | 月亮 | 月球 | big flying round bright | it is full once a month | 十五最圆
      rainbow | 彩虹 | rainbows | big flying bright | it follows the rain, in seven stripes | 雨后的七色桥
      volcano | 火山 | volcanoes | big bright | it may sleep for centuries | 一睡几百年，醒来就发火
