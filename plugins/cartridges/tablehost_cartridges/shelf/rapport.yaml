id: rapport
name: {en: Rapport test, zh: 默契考验}
summary:
  en: Who knows your friend better, you or the persona? Seal your predictions, then see the answer.
  zh: 谁更懂你的朋友，是你还是 AI 角色？各自写下预测，再揭晓本人的答案。
synonyms: [how well do you know me, newlywed game, 默契大考验, 心有灵犀]
players: {min: 2, max: 5, minds: 1}
minutes: 12

rules:
  en: |
    The people play against the persona. Each round asks one person about themselves. They answer truthfully, and everyone else predicts that answer. All of it stays sealed until the last is in.
    A side scores a point if one of its predictions is right. People take turns to answer. If you play alone, you and the persona take turns, and each predicts the other.
    The first side to five points wins, if it is ahead. After twenty rounds the leader wins. A higher or lower target moves that limit with it.
  zh: |
    真人一队，AI 角色一队。每轮问一个人一道关于自己的题，本人如实作答，其余的人预测这个答案。全部写完才一起揭晓。
    一队里有人猜中，这一队就得一分。真人轮流答题；如果只有你一个人，就和角色轮流答题、互相猜。
    先得五分且领先的一队获胜。二十轮后仍未分出胜负，则分高的一队获胜；调整获胜分数，轮数上限也随之增减。

brief:
  en: >-
    You host a warm game about how well people know each other. Be curious about the answers and never mock
    one. When you rule, go by meaning and not by wording, and hold a persona's prediction, even your own, to
    the same standard as a person's. The questions, the sealing and the score are run for you. If someone
    asks to stop, point them to the abort button.
  zh: 你主持的是一局比谁更懂对方的轻松游戏。对大家的答案保持好奇，不要取笑。裁定时看意思，不抠字眼；角色的预测，哪怕是你自己的，也和真人用同一个标准。出题、密存和计分都会自动进行。有人想停下时，请提醒他们点击中止按钮。

contract:
  sealed:
    text:
      en: Answers and predictions stay sealed until the round closes.
      zh: 每轮结束前，答案和预测都保持密封。
    law: secrets_kept
  own_answer:
    text:
      en: Nobody scores on their own answer, and a side scores at most once a round.
      zh: 答题的人不会因自己的答案得分；每队每轮最多得一分。
    always: subject not in guessers and people_score <= round and mind_score <= round
  fair_verdict:
    text:
      en: A side wins only when it is ahead, and has reached the target or played every round.
      zh: 只有领先，并且达到目标分或打满全部轮数，才算获胜。
    at_end: >-
      winner not in [people_win, minds_win]
      or ((people_score > mind_score if winner == people_win else mind_score > people_score)
      and (max([people_score, mind_score]) >= target or round >= 4 * target))
  one_ending:
    text:
      en: The game ends exactly once, and an abort has no winner.
      zh: 一局只结束一次；中止的游戏没有胜者。
    law: one_ending

dials:
  target:
    label: {en: Points to win, zh: 获胜分数}
    default: 5
    range: {min: 2, max: 7}
  answering:
    label: {en: Answers, zh: 作答方式}
    default: by_host
    choices:
      by_host: {en: "Typed, or picked if there is no host", zh: 有主持人就打字，否则四选一}
      own_words: {en: Typed and ruled on, zh: 打字作答，再裁定}
      four_choices: {en: Picked from four, zh: 四选一}

facts:
  humans: {} # the two sides as they began
  rivals: {}
  picking: {}
  subject: {}
  asked: {}
  guessers: {start: []}
  hits: {}
  people_score: {start: 0}
  mind_score: {start: 0}

flow:
  welcome:
    name: {en: Welcome, zh: 开场}
    steps:
      - set:
          humans: people
          rivals: minds
          picking: answering == four_choices or (answering == by_host and not host)
      - check: endings
      - moment: opening

  predict:
    name: {en: Predict, zh: 预测}
    new_round: true
    status: &score
      en: "{humans}: {people_score} · {rivals}: {mind_score} · first to {target}"
      zh: "{humans}：{people_score} 分 · {rivals}：{mind_score} 分 · 先得 {target} 分获胜"
    steps:
      - draw: questions
        as: drawn
      - disclose: {asked: drawn}
      - set:
          guessers: among(living, humans)
          subject: after(guessers + (among(living, rivals)[:1] if count(guessers) == 1 else []), subject)
      - if: subject in humans
        set: {guessers: "without(living, subject)"}
      - deposit:
          who: "[subject] + guessers"
          question: "{verbatim(asked[0])}"
          options: asked[1:] if picking else []
          reveal: creator
          seconds: 90
        title:
          en: "A question for {subject}"
          zh: "请 {subject} 回答"
        prompt:
          en: "{subject} answers truthfully. Everyone else predicts what {subject} will say."
          zh: "{subject} 如实作答，其他人预测 {subject} 的答案。"
        as: sealed

  compare:
    name: {en: Reveal, zh: 揭晓}
    status: *score
    steps:
      - {reveal: sealed, as: shown}
      - set:
          guessers: among(guessers, shown.authors) if subject in shown.authors else []
          hits: "[p for p in guessers if shown.answers[p] == shown.answers[subject] or same(shown.answers[p], shown.answers[subject])]"
      - if: not picking and without(guessers, hits)
        do:
          - {moment: judge, as: ruling}
          - set:
              hits: "[p for p in guessers if p in hits or ruling.choices[p] == right]"
      - set:
          people_score: people_score + (1 if among(hits, humans) else 0)
          mind_score: mind_score + (1 if among(hits, rivals) else 0)
      - branch:
          - if: subject not in shown.authors
            tell:
              en: "{subject} gave no answer, so nobody scores."
              zh: "{subject} 没有作答，本轮不计分。"
          - if: hits
            tell:
              en: "{subject} said “{verbatim(shown.answers[subject])}”. {hits} got it."
              zh: "{subject} 的答案是“{verbatim(shown.answers[subject])}”，{hits} 猜中了。"
          - tell:
              en: "{subject} said “{verbatim(shown.answers[subject])}”. Nobody got it."
              zh: "{subject} 的答案是“{verbatim(shown.answers[subject])}”，没有人猜中。"
      - {wait: time, seconds: 4}
      # Alone with a persona, you answer first, so you are owed your turn to predict.
      - if: subject in humans and count(among(living, humans)) == 1
        goto: predict
      - if: max([people_score, mind_score]) >= target or round >= 4 * target
        branch:
          - {if: people_score > mind_score, end: people_win}
          - {if: mind_score > people_score, end: minds_win}
      - if: round >= 4 * target
        end: level
      - goto: predict

endings:
  people_win:
    winners: humans
    verdict:
      en: "A win for {humans}, {people_score} – {mind_score}."
      zh: "{humans} 以 {people_score} 比 {mind_score} 获胜。"
    moment: finale
  minds_win:
    winners: rivals
    verdict:
      en: "A win for {rivals}, {mind_score} – {people_score}."
      zh: "{rivals} 以 {mind_score} 比 {people_score} 获胜。"
    moment: finale
  level:
    verdict:
      en: "It is a draw, {people_score} – {mind_score}."
      zh: "{people_score} 比 {mind_score}，双方打平。"
    moment: finale
  one_sided:
    if: not among(living, humans) or not among(living, rivals)
    verdict: {en: "One side has nobody left, so there is no winner.", zh: 有一队已经没有人了，本局不分胜负。}

captions:
  one_side: {en: One side, zh: 一方}
  other_side: {en: Other side, zh: 另一方}
  points_to_win: {en: Points to win, zh: 获胜所需分数}
  question: {en: Question, zh: 问题}
  answered_by: {en: Answered by, zh: 作答人}
  true_answer: {en: True answer, zh: 真实答案}
  predictions: {en: Predictions, zh: 预测}
  winners: {en: Winners, zh: 获胜者}
  their_points: {en: Their points, zh: 这一方得分}
  other_points: {en: Other points, zh: 另一方得分}

moments:
  opening:
    kind: voice
    directive:
      en: >-
        Open the game. Name the two sides and the points needed. Say that one player answers about
        themselves while the rest predict that answer.
      zh: 宣布游戏开始。介绍两队和获胜分数，并说明每轮由一个人回答关于自己的问题，其余的人预测答案。
    facts: {one_side: humans, other_side: rivals, points_to_win: target}
    stock:
      en: "{humans} against {rivals}, first to {target}. If the question is for you, answer truthfully. If not, predict the answer."
      zh: "{humans} 对阵 {rivals}，先得 {target} 分获胜。问到你就如实回答，没问到你就猜对方的答案。"
  judge:
    kind: ruling
    directive:
      en: >-
        Rule whether each prediction means the same as the true answer. Wording, spelling and language do not
        matter. A prediction that is only a broad category, or lists several things, is wrong.
      zh: 逐条裁定预测和本人的答案是不是一个意思。措辞、错别字和语种都不要紧；只说了一个大类，或者罗列多个答案的，算没猜中。
    facts:
      question: verbatim(asked[0])
      answered_by: subject
      true_answer: verbatim(shown.answers[subject])
      predictions: "[[p, verbatim(shown.answers[p])] for p in without(guessers, hits)]"
    each: without(guessers, hits)
    choices:
      right: {en: Right, zh: 猜中}
      wrong: {en: Wrong, zh: 没猜中}
    default: wrong
    stakes: true
  finale:
    kind: voice
    seconds: 20
    directive:
      en: Close the game. Give the result, and recall one answer from it that surprised the table.
      zh: 为本局收尾。宣布结果，并回顾本局一个出人意料的答案。
    facts: {winners: winners, one_side: humans, their_points: people_score, other_side: rivals, other_points: mind_score}
    stock:
      en: You all know each other a little better now.
      zh: 这一局下来，大家又多了解了彼此一点。

content:
  questions:
    credit: Model-written for this project.
    en: |
      What do you most like to drink in the morning? | Coffee | Tea | Water | Juice
      Which season do you like best? | Spring | Summer | Autumn | Winter
      Which animal would you most like as a pet? | A dog | A cat | A rabbit | A parrot
      Which superpower would you choose? | Flying | Invisibility | Reading minds | Stopping time
      Which chore do you hate most? | Dishes | Laundry | The bathroom | The floors
      Where would you spend a free week? | At the beach | In the mountains | In a big city | At home
      What kind of film would you pick tonight? | Comedy | Thriller | Romance | Science fiction
      What do you eat for comfort? | Chocolate | Noodles | Pizza | Ice cream
      Which instrument do you wish you played well? | Piano | Guitar | Violin | Drums
      Which color do you like best? | Blue | Green | Red | Black
      What would you do first with a lottery win? | Buy a home | Travel | Quit work | Save it
      What do you do when you cannot sleep? | Scroll my phone | Read | Get a snack | Lie there
      Which creature scares you most? | Spiders | Snakes | Rats | Cockroaches
      Which school subject did you like best? | Math | History | Art | Sport
      How do you most like to travel? | By train | By plane | By car | By bike
      Which fruit could you eat every day? | Apples | Bananas | Mangoes | Strawberries
      What do you mislay most often? | Keys | Phone | Earphones | Umbrella
      What would you take to a desert island? | A knife | A book | A hammock | A lighter
      Which part of the day is your best? | Morning | Afternoon | Evening | Late night
      What annoys you most in other people? | Lateness | Boasting | Loud chewing | Interrupting
      Which shop would you like to run? | A cafe | A bookshop | A bakery | A flower shop
      What do you value most in a friend? | Honesty | Humor | Loyalty | Kindness
      What present do you most like to get? | Something handmade | Food | Tickets | Money
      Where would you go in a time machine? | The dinosaurs | The ancient world | My childhood | The future
      What weather puts you in a good mood? | Sunshine | Rain | Snow | A thunderstorm
      How do you calm down after a bad day? | Sleep | Eat | Exercise | Talk to someone
      Which country's food could you live on? | Italy | China | Japan | Mexico
      Where are you found at a party? | Dancing | By the food | Talking in a corner | Leaving early
      Which job would you try for one day? | Astronaut | Chef | Detective | Zookeeper
      Which smell do you love? | Fresh bread | Rain | Coffee | Clean laundry
      What do you ride first at a fair? | The roller coaster | The big wheel | The bumper cars | The carousel
      What do you spend too much on? | Food | Clothes | Gadgets | Travel
    zh: |
      早上你最想喝什么？ | 咖啡 | 豆浆 | 牛奶 | 白开水
      你最喜欢哪个季节？ | 春天 | 夏天 | 秋天 | 冬天
      你最想养什么宠物？ | 狗 | 猫 | 兔子 | 鹦鹉
      你最想要哪种超能力？ | 飞行 | 隐身 | 读心 | 暂停时间
      你最讨厌做哪样家务？ | 洗碗 | 洗衣服 | 刷马桶 | 拖地
      白得一周假，你想在哪儿过？ | 海边 | 山里 | 大城市 | 家里
      今晚看电影，你挑哪一类？ | 喜剧 | 悬疑 | 爱情 | 科幻
      吃火锅你必点什么？ | 肥牛 | 毛肚 | 虾滑 | 土豆
      你最想学会哪种乐器？ | 钢琴 | 吉他 | 古筝 | 架子鼓
      你最喜欢什么颜色？ | 蓝色 | 绿色 | 红色 | 黑色
      中了大奖，你第一件事做什么？ | 买房 | 旅行 | 辞职 | 存起来
      睡不着的时候你会做什么？ | 刷手机 | 看书 | 吃东西 | 干躺着
      你最怕什么动物？ | 蜘蛛 | 蛇 | 老鼠 | 蟑螂
      上学时你最喜欢哪门课？ | 语文 | 数学 | 历史 | 体育
      出远门你最喜欢怎么去？ | 高铁 | 飞机 | 自驾 | 卧铺火车
      哪种水果你天天吃也不腻？ | 西瓜 | 草莓 | 芒果 | 橘子
      你最常找不到什么东西？ | 钥匙 | 手机 | 耳机 | 雨伞
      去荒岛只能带一样东西，你带什么？ | 刀 | 书 | 吊床 | 打火机
      一天里你什么时候最有精神？ | 早上 | 下午 | 傍晚 | 深夜
      你最受不了别人什么毛病？ | 迟到 | 吹牛 | 吧唧嘴 | 插话
      你最想开一家什么店？ | 咖啡馆 | 书店 | 小饭馆 | 花店
      交朋友你最看重什么？ | 真诚 | 有趣 | 讲义气 | 体贴
      你最想收到什么礼物？ | 手工做的 | 好吃的 | 演出门票 | 红包
      有时光机的话，你想去什么时候？ | 恐龙时代 | 唐朝 | 小时候 | 未来
      什么天气让你心情最好？ | 晴天 | 小雨 | 下雪 | 雷雨
      心情不好时你靠什么缓过来？ | 睡觉 | 吃东西 | 运动 | 找人聊天
      夜宵你最想吃什么？ | 烧烤 | 小龙虾 | 泡面 | 炸鸡
      去唱歌时你通常在干什么？ | 抢麦 | 吃果盘 | 聊天 | 玩手机
      哪种职业你想体验一天？ | 宇航员 | 大厨 | 侦探 | 熊猫饲养员
      你最喜欢什么气味？ | 桂花 | 雨后的泥土 | 刚出炉的面包 | 晒过的被子
      到了游乐园你先玩什么？ | 过山车 | 摩天轮 | 碰碰车 | 鬼屋
      你在哪方面最舍得花钱？ | 吃 | 穿 | 数码产品 | 旅行
