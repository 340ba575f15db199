id: book_club
name: {en: Book club, zh: 读书会}
summary:
  en: Open your first impressions together, hear from everyone, then vote on what to discuss.
  zh: 一起揭晓各自的第一印象，轮流发言，再投票决定聊什么。
synonyms: [reading group, book group, 共读, 书友会]
players: {min: 2, max: 16}
minutes: 45
host: {facilitator: true, persona: ines}

rules:
  en: |
    Everyone writes a first impression of the book. They stay sealed and open together, so nobody is swayed.
    Go round once, then propose topics. Vote on which to discuss next, until the topics run out or you vote to wrap up.
    Type or talk aloud, and pass whenever you like. Expect spoilers.
  zh: |
    每人先写下对这本书的第一印象，封存后一起揭晓，互不影响。
    轮流发言一圈，再各自提出话题。每次投票选一个来聊，直到聊完或大家决定收尾。
    可以打字，也可以直接说；不想说可以跳过。讨论中会有剧透。

brief:
  en: >-
    You facilitate a conversation about a book, and nobody wins it. The readers do the talking: be brief, draw out
    differences kindly, and make room for quiet people and those who did not finish. Never invent a plot point or a
    quotation; if you do not know the book, say so and ask. The deposit, the turns and the vote are run for you.
  zh: 你引导的是一场读书交流，没有输赢。把话留给读者：说得简短些，温和地引出不同看法，照顾话少的人和没读完的人。不要编造情节或引文；不了解这本书就直说，并向大家请教。密存、发言顺序和投票都会自动进行。

contract:
  sealed_together:
    text: {en: First impressions stay sealed until they all open together., zh: 第一印象保持封存，到时一起揭晓。}
    law: secrets_kept
  everyone_heard:
    text: {en: Everyone gets a turn before any topic is discussed., zh: 讨论话题之前，每个人都有一次发言机会。}
    always: not discussed or not without(living, heard)
  vote_decides:
    text: {en: The topic under discussion had the most votes or shared them., zh: 正在讨论的话题得票最多或并列最多。}
    always: not topic or not ballot.leaders or topic in ballot.leaders
  no_repeats:
    text: {en: No topic comes up twice., zh: 同一个话题不会聊两次。}
    always: count(distinct(discussed)) == count(discussed) and count(discussed) <= most_topics
  no_winner:
    text: {en: Nobody wins., zh: 不分输赢。}
    at_end: not winners

dials:
  turn_seconds:
    label: {en: Seconds for each turn, zh: 每人发言时间（秒）}
    default: 120
    range: {min: 30, max: 300}
  topic_minutes:
    label: {en: Minutes for each topic, zh: 每个话题的时间（分钟）}
    default: 10
    range: {min: 2, max: 30}
  most_topics:
    label: {en: Most topics, zh: 最多聊几个话题}
    default: 3
    range: {min: 1, max: 6}

terms:
  wrap_up: {en: Wrap up for today, zh: 今天就聊到这里}
  move_on: {en: I'm ready to move on, zh: 我聊得差不多了}

facts:
  speaker: {}
  heard: {start: []}
  topics: {start: []}
  topic: {}
  discussed: {start: []}

flow:
  naming:
    name: {en: The book, zh: 定书目}
    status: {en: "{stand_in} is naming the book.", zh: "{stand_in} 正在填写书名。"}
    quiet: true
    steps:
      - {moment: ask_book, as: book, by: "among(stand_in, living)"}
      - if: not book.title
        end: no_book
      - moment: opening

  first_impressions:
    name: {en: First impressions, zh: 第一印象}
    status:
      en: Write your first impression. They all open together.
      zh: 写下你的第一印象，写完后一起揭晓。
    quiet: true
    steps:
      - deposit:
          question:
            en: "{verbatim(book.title)}: in a sentence or two, how did it leave you?"
            zh: "{verbatim(book.title)}：用一两句话说说，读完是什么感觉？"
          who: living
          longest: 600
          reveal: creator
          seconds: 240
        title: {en: First impressions, zh: 第一印象}
        prompt: {en: Write a sentence or two. Nobody sees it yet., zh: 写一两句就好，别人暂时看不到。}
        as: sealed
      - {reveal: sealed, as: impressions}
      - moment: opened

  going_round:
    name: {en: Go-around, zh: 轮流发言}
    status: {en: "It is {speaker}'s turn to say more.", zh: "轮到 {speaker} 展开说说。"}
    quiet: true
    steps:
      - for_each: reader
        in: shuffled(living)
        do:
          - set: {speaker: reader, heard: "heard + [reader]"}
          - if: reader in living
            wait: spoken
            by: reader
            seconds: turn_seconds
            prompt:
              en: What lies behind your impression? Type one message, or speak and then tap. Tap to pass.
              zh: 为什么会有这样的印象？可以发一条消息，或说完后点一下；想跳过也点一下。

  proposing:
    name: {en: Topics, zh: 提话题}
    status:
      en: Propose up to two topics, or tap “I'm done”.
      zh: 每人最多提两个话题，没有就点“我写完了”。
    quiet: true
    steps:
      - deposit:
          question: {en: What would you like the group to discuss?, zh: 你想和大家聊什么？}
          who: living
          entries: 2
          longest: 200
          reveal: creator
          seconds: 180
        title: {en: Proposed topics, zh: 话题征集}
        prompt: {en: A question or a theme will do., zh: 一个问题或一个主题都可以。}
        as: proposals
      - {reveal: proposals, as: proposed}
      - set: {topics: "distinct([wrap_up] + proposed.texts)[1:]"}
      - repeat: 7
        until: count(topics) > most_topics
        do:
          - {draw: starters, as: starter}
          - disclose: {topics: "distinct(topics + [starter])"}

  choosing:
    name: {en: Next topic, zh: 选话题}
    status: {en: Vote on what to discuss next., zh: 投票决定接下来聊什么。}
    steps:
      - set: {topic: null}
      - vote: {who: living, options: "topics + ([wrap_up] if discussed else [])", abstain: true, seconds: 90}
        title: {en: What shall we discuss next?, zh: 接下来聊什么？}
        prompt: {en: Pick the one you most want., zh: 选一个你最想聊的。}
        as: ballot
      - if: ballot.top == wrap_up or (discussed and not ballot.leaders)
        goto: parting
      - set:
          topic: shuffled(without(ballot.leaders, wrap_up) or topics)[0]
          topics: without(topics, topic)
          discussed: discussed + [topic]
      - if: count(without(ballot.leaders, wrap_up)) != 1
        tell: {en: "No topic led alone, so chance chose.", zh: 没有话题单独领先，已随机选出一个。}

  discussing:
    name: {en: Discussion, zh: 讨论}
    status: {en: "Now discussing: {verbatim(topic)}", zh: "正在聊：{verbatim(topic)}"}
    quiet: true
    steps:
      - moment: introduce
      # A vote, because a wait for speech would end as soon as everyone had typed one line.
      - vote: {who: living, options: "[move_on]", seconds: 60 * topic_minutes}
        title: {en: Talk first; tap when you are ready, zh: 先聊，聊够了再点}
        prompt:
          en: Talk freely. We move on when everyone is ready or time is up.
          zh: 自由讨论。大家都聊够了或时间到了，就进入下一步。
      - if: count(discussed) < most_topics and topics
        goto: choosing

  parting:
    name: {en: Last words, zh: 收尾}
    status: {en: Share one thing you are taking away., zh: 每人说一点今天的收获。}
    quiet: true
    steps:
      - wait: spoken
        by: living
        seconds: 90 + 20 * count(living)
        prompt:
          en: What do you see differently now? Type a line, or speak and then tap.
          zh: 聊完之后，你有什么新的看法？可以打字，也可以说完后点一下。
        as: takeaways
      - end: closed

endings:
  closed:
    verdict:
      en: "That closes our meeting on {verbatim(book.title)}. We discussed:\n{numbered([verbatim(t) for t in discussed])}"
      zh: "本次读书会到这里。书目：{verbatim(book.title)}。我们聊了：\n{numbered([verbatim(t) for t in discussed])}"
    moment: closing
  no_book:
    verdict: {en: No book was named. Start again when you have one., zh: 还没有定下书目，选好后再开始吧。}
  too_few:
    if: count(living) < 2
    verdict: {en: "The others have left, so the meeting closes here.", zh: 其他人已经离开，读书会先到这里。}

captions:
  book: {en: Book, zh: 书名}
  readers: {en: Readers, zh: 读者}
  impressions: {en: Impressions, zh: 第一印象}
  topic: {en: Topic, zh: 话题}
  minutes: {en: Minutes, zh: 分钟数}
  topics: {en: Topics, zh: 话题列表}
  takeaways: {en: Takeaways, zh: 收获}

moments:
  ask_book:
    kind: compose
    directive: {en: Name the book that the group has read., zh: 填写大家这次读的书。}
    public:
      title: {label: {en: Title and author, zh: 书名和作者}}
    seconds: 300
  opening:
    kind: voice
    directive:
      en: Welcome the readers, name the book, and ask for sealed first impressions. Give no opinion of the book.
      zh: 欢迎大家，报出书名，请每人写下第一印象并封存。不要评价这本书。
    facts: {book: verbatim(book.title), readers: living}
    stock:
      en: "Welcome. Today's book is {verbatim(book.title)}. Write your first impression before anyone talks, even if you did not finish."
      zh: 欢迎大家。今天的书目：{verbatim(book.title)}。开口之前先写下第一印象，没读完也没关系。
  opened:
    kind: voice
    directive:
      en: Note one agreement or contrast among the impressions, if there are any, without taking a side. Say that everyone now gets a turn.
      zh: 如果有人写了第一印象，指出其中一处共鸣或分歧，不要站队。告诉大家接下来轮流发言。
    facts: {impressions: impressions.answers}
    stock:
      en: Take a moment to read the impressions. Then we go round, one at a time.
      zh: 先看看彼此的第一印象，然后我们轮流说一说。
  introduce:
    kind: voice
    directive:
      en: Introduce the topic with one open question, and leave the answering to the readers.
      zh: 用一个开放的问题引出话题，把回答留给大家。
    facts: {book: verbatim(book.title), topic: verbatim(topic), minutes: topic_minutes}
    stock:
      en: "Our topic for up to {topic_minutes} minutes: {verbatim(topic)}\nWho would like to begin?"
      zh: "接下来最多聊 {topic_minutes} 分钟：{verbatim(topic)}\n谁先来？"
  closing:
    kind: voice
    directive:
      en: Close briefly with a thread from what people actually said, and thank them. Nobody has won.
      zh: 从大家实际说过的话里提一条线索，简短收尾并致谢。不要提输赢。
    facts: {book: verbatim(book.title), topics: discussed, takeaways: takeaways.said}
    stock: {en: Thank you for reading together. What shall we read next?, zh: 谢谢大家一起读这本书。下一本读什么？}

content:
  starters:
    credit: Model-written for Tablehost.
    en: |
      Which passage has stayed with you, and why?
      Where did you stop believing the book, or start to?
      Who or what did you change your mind about as you read?
      Did the ending earn its place?
      Whose point of view is missing?
      What does the title mean to you now?
      What would you ask the author?
      Which part came closest to your own life?
      What would you cut, and what would be lost?
      How did the way it is written shape what you felt?
      Who would you give this book to, and who not?
      How would it have read to you ten years ago?
    zh: |
      哪一段让你久久难忘？为什么？
      读到哪里你开始信服，或开始怀疑？
      读的过程中，你对谁或对什么改变了看法？
      这个结尾站得住吗？
      书里少了谁的声音？
      读完再看书名，你怎么理解？
      你最想问作者什么？
      哪一部分最像你自己的经历？
      如果要删掉一部分，你删哪里？
      作者的写法怎样影响了你的感受？
      你会把这本书送给谁，又不会送给谁？
      十年前的你会怎么读这本书？
