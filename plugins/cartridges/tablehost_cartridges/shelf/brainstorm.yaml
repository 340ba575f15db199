id: brainstorm
name: {en: Brainstorm, zh: 头脑风暴}
summary:
  en: Write ideas anonymously, group them, vote, and leave with actions that have owners.
  zh: 匿名写点子，一起分组、投票，最后把行动落实到人。
synonyms: [brainwriting, ideation, dot voting, workshop, 脑暴, 集思广益]
players: {min: 3, max: 100}
minutes: 20
host: {facilitator: true, persona: ines}

rules:
  en: |
    One question. Everyone writes several short ideas against the clock. They open together, shuffled and without names.
    The ideas are numbered and grouped, and anyone can correct the groups. Grouping never drops or rewords an idea.
    Vote for your favourites, then volunteer for the ones that come out on top. Ties for the last place are kept, up to twice as many priorities. Export the room to keep everything.
  zh: |
    围绕一个问题，每人限时写下几条简短的点子。点子打乱顺序后一起公开，不留名字。
    接着给点子编号、分组，谁都可以调整分组；分组不会删掉或改写任何一条。
    然后投票选出重点，自愿认领并写下行动。末位并列的一并入选，总数最多翻一倍。导出房间记录即可保存全部结果。

brief:
  en: >-
    You facilitate a working session, and nobody wins it. Stay neutral: do not rank, praise or add ideas. Never guess or
    ask who wrote one. Silence while people write is work, so leave it alone. Refer to ideas by number and keep
    their wording. Owners volunteer; never assign one. The deposit, the board and the vote are run for you.
  zh: 你引导的是一场工作讨论，没有输赢。保持中立，不给点子排名，不夸奖，也不自己添加。不要猜测或追问点子是谁写的。大家安静书写时不要打扰。提到点子时用编号，保留原话。负责人靠自愿认领，不要指派。密存、白板和投票都会自动进行。

contract:
  ideas_kept:
    text:
      en: The grouping holds every idea exactly once, in its author's words.
      zh: 每条点子在分组中恰好出现一次，一字不改。
    always: >-
      not sheet or (count(sheet) == ideas.count
      and not without([row[1] for row in filed(ideas.texts, [])], [row[1] for row in sheet]))
  no_authors:
    text: {en: No idea or ballot carries a name., zh: 点子和选票都不留名字。}
    always: not ideas.authors and not corrections.authors and not ballot.picks
  most_votes_first:
    text:
      en: Nothing that is passed over has more votes than a priority.
      zh: 落选项的票数不会高于任何一项重点。
    always: >-
      not priorities or (max([ballot.counts[o] for o in without(ranked(ballot.counts)[:12], priorities)]) or 0)
      <= min([ballot.counts[o] for o in priorities])
  owners_volunteer:
    text: {en: Every owner volunteered for their action., zh: 每位负责人都是自愿认领的。}
    always: all([row[0] in claims.picks[row[1]] for row in actions if row[1] in players])
  sealed_until_opened:
    text:
      en: Ideas stay sealed while people write. Stopping early opens them, still without names.
      zh: 书写期间点子保持封存；提前中止也会公开，同样不留名字。
    law: secrets_kept
  no_winner:
    text: {en: Nobody wins., zh: 不分输赢。}
    at_end: not winners

dials:
  writing_minutes:
    label: {en: Minutes to write, zh: 书写时间（分钟）}
    default: 5
    range: {min: 1, max: 20}
  ideas_each:
    label: {en: Most ideas each, zh: 每人最多几条}
    default: 5
    range: {min: 2, max: 10}
  vote_on:
    label: {en: Vote on, zh: 投票对象}
    default: whole_groups
    choices:
      whole_groups: {en: Groups, zh: 分组}
      single_ideas: {en: Single ideas, zh: 单条点子}
  picks_each:
    label: {en: Votes each, zh: 每人几票}
    default: 3
    range: {min: 1, max: 5}
  priority_count:
    label: {en: Priorities to act on, zh: 选出几项重点}
    default: 3
    range: {min: 1, max: 5}

terms:
  what_column: {en: Priority, zh: 重点}
  who_column: {en: Owner, zh: 负责人}
  step_column: {en: Next step, zh: 下一步}
  no_owner: {en: Nobody yet, zh: 待认领}
  no_step: {en: Next step to be agreed, zh: 下一步待定}

facts:
  allowance: {}
  filing: {start: []} # lines such as "Food: 1, 4"; a later one overrides an earlier one
  sheet: {start: []} # [group, numbered idea]
  corrected: {}
  unclear: {}
  places: {}
  cutoff: {}
  priorities: {start: []}
  owners: {}
  actions: {start: []} # [priority, owner, next step]

flow:
  framing:
    name: {en: The question, zh: 定问题}
    status: {en: "{stand_in} is writing the question.", zh: "{stand_in} 正在写下要讨论的问题。"}
    quiet: true
    steps:
      - {moment: ask_question, as: question, by: "among(stand_in, living)"}
      - if: not question.text
        end: no_question
      # A board and a vote each hold 500 items.
      - set: {allowance: "min([ideas_each, 500 // count(players)])"}
      - moment: opening

  writing:
    name: {en: Ideas, zh: 写点子}
    status:
      en: "Write up to {allowance} ideas, one at a time. Tap “I'm done” if you have no more."
      zh: 每人最多写 {allowance} 条，一次一条。没有更多了就点“我写完了”。
    quiet: true
    steps:
      - deposit:
          question: "{verbatim(question.text)}"
          who: living
          anon: true
          entries: allowance
          longest: 150
          reveal: creator
          seconds: 60 * writing_minutes
        title: {en: Ideas, zh: 点子}
        as: ideas
      - reveal: ideas
      - if: not ideas.count
        end: no_ideas
      - disclose: {sheet: "filed(ideas.texts, [])"}

  grouping:
    name: {en: Grouping, zh: 分组}
    status:
      en: Read the ideas on the board while a first grouping is drafted.
      zh: 正在初步分组，请先看看白板上的点子。
    quiet: true
    steps:
      - &show_sheet
        board: {text: "{verbatim(question.text)}", rows: "sheet if filing else [[row[1]] for row in sheet]"}
        title: {en: All the ideas, zh: 全部点子}
      - if: count(sheet) < 3
        goto: voting
      - {moment: draft_groups, as: draft}
      - set: {filing: "draft.groups or []", corrected: true}
      - &refile
        disclose: {sheet: "filed(ideas.texts, filing)"}
      - *show_sheet

  correcting:
    name: {en: Check the groups, zh: 调整分组}
    status:
      en: Check the groups on the board. Send a correction, or tap “I'm done” if they look right.
      zh: 请核对白板上的分组。有不同意见就提交调整，没有就点“我写完了”。
    quiet: true
    steps:
      - repeat: 3
        until: not corrected
        do:
          # Anonymous, because people mostly correct the place of their own idea.
          - deposit:
              question:
                en: "The groups are on the board, under “All the ideas”. To move ideas, write a group's name and their numbers, as in “Food: 2, 5”. A new name starts a new group. Numbers alone take ideas out of their group."
                zh: 分组见白板“全部点子”。想移动点子，就写组名和编号，如“餐饮：2、5”。写新组名会新建一组；只写编号则移出分组。
              who: living
              anon: true
              entries: 3
              longest: 80
              reveal: creator
              seconds: 120
            title: {en: Corrections, zh: 调整意见}
            as: corrections
          - reveal: corrections
          - disclose:
              filing: filing + corrections.texts
              corrected: filed(ideas.texts, filing) != sheet
              unclear: corrections.count and not corrected
          - if: unclear
            do:
              - tell:
                  en: "No idea moved. A correction needs a group's name and idea numbers, as in “Food: 2, 5”."
                  zh: 没有点子被移动。调整时请写组名和点子编号，如“餐饮：2、5”。
              - set: {corrected: true}
          - *refile
          - *show_sheet

  voting:
    name: {en: Vote, zh: 投票}
    status:
      en: Vote for what is most worth doing. Votes are anonymous.
      zh: 选出最值得做的几项，投票不记名。
    quiet: true
    steps:
      # The next board replaces this one, so the stream gets a copy, in parts that each fit a line.
      - for_each: start
        in: "[35 * n for n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14] if sheet[35 * n]]"
        do:
          - tell:
              en: "The ideas, as grouped:\n{lines([('[' + row[0] + '] ' if row[0] else '') + row[1] for row in sheet[start:start + 35]])}"
              zh: "分组结果：\n{lines([('[' + row[0] + '] ' if row[0] else '') + row[1] for row in sheet[start:start + 35]])}"
      - vote:
          who: living
          options: "distinct(['[' + row[0] + ']' if row[0] and vote_on == whole_groups else row[1] for row in sheet])"
          multi: picks_each
          anon: true
          abstain: true
          seconds: 120 + min([count(sheet), 180])
        title: {en: What is most worth doing?, zh: 哪些最值得做？}
        as: ballot
      - set:
          places: ranked(ballot.counts)[:2 * priority_count]
          cutoff: max([1, ballot.counts[places[:priority_count][-1]]])
          priorities: "[option for option in places if ballot.counts[option] >= cutoff]"
          sheet: [] # a full one would leave too little room among the facts for the actions
      - if: not priorities
        end: no_votes
      - moment: chosen

  owning:
    name: {en: Actions, zh: 落实行动}
    status:
      en: Volunteer for a priority, or abstain. Volunteers then write their next step.
      zh: 自愿认领重点，不认领可以弃权。认领的人随后写下一步行动。
    quiet: true
    steps:
      - vote: {who: living, options: priorities, multi: 2, abstain: true, seconds: 120}
        title: {en: Which will you take on?, zh: 你愿意负责哪一项？}
        prompt: {en: "Pick up to two that you will own, or abstain.", zh: 最多认领两项，也可以弃权。}
        as: claims
      - for_each: priority
        in: priorities
        do:
          - set: {owners: "[p for p in claims.picks if priority in claims.picks[p]]"}
          - deposit:
              question:
                en: "{priority}\nWhat will you do first, and by when?"
                zh: "{priority}\n你第一步做什么？什么时候完成？"
              who: owners
              longest: 150
              reveal: creator
              seconds: 120
            title: {en: Next step, zh: 下一步}
            prompt: {en: Write your first step and its date., zh: 写下你的第一步和完成时间。}
            as: step
          - {reveal: step, as: promised}
          - set:
              actions: >-
                actions + ([[priority, p, promised.answers[p] or no_step] for p in owners]
                or [[priority, no_owner, no_step]])
          - tell:
              en: "{priority}\nVotes: {ballot.counts[priority]}. Owners: {owners or no_owner}.{verbatim('\\n' if promised.answers else '')}{lines(promised.answers) or verbatim('')}"
              zh: "{priority}\n{ballot.counts[priority]} 票。负责人：{owners or no_owner}。{verbatim('\\n' if promised.answers else '')}{lines(promised.answers) or verbatim('')}"
          - board: {text: "{verbatim(question.text)}", columns: "[what_column, who_column, step_column]", rows: actions}
            title: {en: Who does what, zh: 行动清单}
      - end: planned

endings:
  planned:
    verdict:
      en: The brainstorm is complete. The actions are on the board; export the room to keep every idea, group and vote.
      zh: 头脑风暴到此结束。行动清单在白板上；导出房间记录，可保存全部点子、分组和票数。
    moment: closing
  no_votes:
    verdict:
      en: No votes were cast, so no priorities were set. Export the room to keep the ideas.
      zh: 没有人投票，这次未定出重点。导出房间记录即可保存点子。
  no_ideas:
    verdict:
      en: No ideas came in this time. Try a narrower question, or more time to write.
      zh: 这次没有收到点子。可以把问题问得更具体，或多留些时间。
  no_question:
    verdict: {en: No question was set. Start again when you have one., zh: 还没有定下问题，想好后再开始吧。}
  too_few:
    if: count(living) < 2
    verdict:
      en: Too few people remain to stay anonymous, so the session closes here. Export the room to keep the work so far.
      zh: 留下的人太少，无法继续匿名，讨论先到这里。导出房间记录即可保存已有内容。

captions:
  question: {en: Question, zh: 问题}
  minutes: {en: Minutes, zh: 分钟数}
  most_ideas_each: {en: Most ideas each, zh: 每人最多几条}
  ideas: {en: Ideas, zh: 点子}
  priorities_and_votes: {en: Priorities and votes, zh: 优先项与票数}
  actions: {en: Actions, zh: 行动}
  without_owner: {en: Without owner, zh: 尚无负责人}

moments:
  ask_question:
    kind: compose
    directive:
      en: Write the one question that the group will brainstorm. An open, specific question works best.
      zh: 写下这次要讨论的一个问题。问题越开放、越具体越好。
    public:
      text: {label: {en: The question, zh: 问题}}
    seconds: 300
  opening:
    kind: voice
    directive:
      en: State the question. Say that ideas are anonymous, that quantity matters more than polish, and how long there is. Offer no ideas.
      zh: 说出问题，说明点子是匿名的、数量比完善更重要，以及有多少时间。不要自己出点子。
    facts: {question: verbatim(question.text), minutes: writing_minutes, most_ideas_each: allowance}
    stock:
      en: "Our question: {verbatim(question.text)}\nYou have {writing_minutes} min. Ideas are anonymous, and rough ones are welcome."
      zh: "今天的问题：{verbatim(question.text)}\n限时 {writing_minutes} 分钟。点子不留名字，不成熟也没关系。"
  draft_groups:
    kind: compose
    directive:
      en: >-
        Group the ideas that propose much the same thing. Write one line for each group: a short neutral name, a colon,
        then the numbers of its ideas. Put an idea in one group at most. Any that you leave out stay on their own.
        Everyone can correct the groups next.
      zh: 把意思相近的点子归为一组。每组写一行：简短中立的组名、冒号、组内点子的编号。每条点子最多归入一组，没写到的会单独保留。之后大家都可以调整。
    facts: {question: verbatim(question.text), ideas: "[row[1] for row in sheet]"}
    public:
      groups: {label: {en: "Groups, one a line (Name: 1, 4, 7)", zh: 分组，每行一组（组名：1、4、7）}, list: true}
    seconds: 300
  chosen:
    kind: voice
    directive:
      en: Name the priorities in order with their votes, and invite volunteers to own them. Assign nobody.
      zh: 按顺序报出各项重点和票数，邀请大家自愿认领。不要指派任何人。
    facts: {priorities_and_votes: "[[p, ballot.counts[p]] for p in priorities]"}
    stock:
      en: "Our priorities, most votes first:\n{lines(priorities)}\nWho will take one on?"
      zh: "按票数排列，重点是：\n{lines(priorities)}\n谁愿意认领？"
  closing:
    kind: voice
    directive:
      en: Close briefly. Say who does what next, point out any priority without an owner, and thank the group. Nobody has won.
      zh: 简短收尾：说明谁接下来做什么，指出还没有负责人的重点，并感谢大家。不要提输赢。
    facts: {actions: "actions[:30]", without_owner: "[row[0] for row in actions if row[1] == no_owner]"}
    stock:
      en: Thank you, everyone. Before you go, agree on when to check these actions.
      zh: 谢谢大家。散会前，约个时间回顾这些行动的进展吧。
