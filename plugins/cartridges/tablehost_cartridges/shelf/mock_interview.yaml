id: mock_interview
name: {en: Mock interview, zh: 模拟面试}
summary:
  en: Answer timed questions for the role you want, then get feedback against a rubric sealed at the start.
  zh: 针对目标岗位限时作答，最后对照事先封存的评价标准复盘。
synonyms: [interview practice, job interview, 面试练习, 求职面试]
players: {min: 1, max: 6}
minutes: 20
host: {facilitator: true, persona: thorne}

rules:
  en: |
    Name the role. A rubric is sealed in an envelope before the first question, so it cannot bend to your answers.
    Answer each question against the clock, in one message or aloud. Several candidates take turns.
    The interviewer's notes stay private. The debrief opens the envelope. With no interviewer, the house asks the questions and you review yourselves.
  zh: |
    先说明应聘的岗位。评价标准会在提问前封进信封，不会因你的回答而改变。
    每题限时作答，可以发一条消息，也可以口头回答。多人参加时轮流作答。
    面试官的记录不会公开，复盘时才打开信封。没有面试官时由系统出题，大家对照标准自评。

brief:
  en: >-
    You are the interviewer in a practice interview. Nobody is hired, ranked or failed. Ask one question at a time,
    about the work and never about age, family, health or beliefs. Do not coach or hint at the rubric before the debrief.
    Keep observations on your pad. Judge only what a candidate said; an answer given aloud may not have reached you, and
    then you say so. Feedback is specific, candid and usable.
  zh: 你是模拟面试的面试官，这里不录用、不排名、不淘汰。一次只问一题，只问工作，不问年龄、婚育、健康或信仰。复盘前不要指导，也不要透露评价标准。观察写在自己的记事上。只评价候选人确实说过的话；口头回答你可能没有听到，那就如实说明。反馈要具体、坦率、用得上。

contract:
  rubric_first:
    text: {en: The rubric is sealed before the first question., zh: 评价标准在第一题之前封存。}
    always: not asked or written.rubric or house_rubric.text
  rubric_kept:
    text:
      en: The envelope opens only at the debrief, or when the interview is stopped.
      zh: 信封只在复盘或面试中止时打开。
    law: secrets_kept
  rubric_unchanged:
    text: {en: The debrief uses the rubric that was sealed., zh: 复盘用的正是当初封存的标准。}
    always: not standard or standard == (written.rubric or house_rubric.text)
  equal_turns:
    text: {en: Every candidate who stays is asked the same number of questions., zh: 留到最后的候选人，被问的题数相同。}
    at_end: winner != debriefed or all([turns[p] == questions_each for p in living])
  no_winner:
    text: {en: Nobody wins., zh: 不分输赢。}
    at_end: not winners

dials:
  questions_each:
    label: {en: Questions for each candidate, zh: 每人几道题}
    default: 4
    range: {min: 1, max: 8}
  answer_seconds:
    label: {en: Seconds for each answer, zh: 每题作答时间（秒）}
    default: 180
    range: {min: 30, max: 480}

facts:
  candidate: {}
  question: {}
  asked: {start: []}
  turns: {per_player: true, start: 0}
  standard: {}

flow:
  naming:
    name: {en: The role, zh: 定岗位}
    status: {en: "{living[0]} is naming the role.", zh: "{living[0]} 正在填写应聘岗位。"}
    quiet: true
    steps:
      - {moment: ask_role, as: job, by: "living[0]"}
      - if: not job.role
        end: no_role

  sealing:
    name: {en: The rubric, zh: 封存标准}
    status: {en: The rubric is being written and sealed., zh: 正在拟定并封存评价标准。}
    quiet: true
    steps:
      - if: host
        moment: write_rubric
        as: written
      - if: not written.by
        deposit:
          text:
            en: |
              1. Relevance: answers the question that was asked, and ties it to the role.
              2. Evidence: gives one real case, with what they did themselves.
              3. Outcome: says what changed, and how they know.
              4. Reflection: owns a mistake or a trade-off, and what it taught them.
              5. Clarity: leads with the point, and finishes in time.
            zh: |
              1. 切题：回答的正是所问，并联系到岗位。
              2. 事例：举出真实经历，说清自己做了什么。
              3. 结果：说明带来了什么变化，依据是什么。
              4. 反思：坦然面对失误或取舍，讲出收获。
              5. 表达：先说要点，按时讲完。
        title: {en: Rubric, zh: 评价标准}
        as: house_rubric
      - moment: opening

  interviewing:
    name: {en: Interview, zh: 面试}
    status:
      en: "{candidate}, question {turns[candidate]} of {questions_each}: {verbatim(question or '…')}"
      zh: "{candidate}，第 {turns[candidate]} 题（共 {questions_each} 题）：{verbatim(question or '……')}"
    steps:
      - repeat: questions_each
        do:
          - for_each: person
            in: living
            do:
              - if: person in living
                do:
                  - set:
                      candidate: person
                      turns[person]: turns[person] + 1
                      question: null
                  - if: host
                    do:
                      - {moment: next_question, as: composed}
                      - set: {question: composed.text}
                  - if: not question
                    do:
                      - {draw: questions, as: drawn}
                      - disclose: {question: drawn}
                  - set: {asked: "asked + [question]"}
                  - tell: {en: "For {candidate}: {verbatim(question)}", zh: "请 {candidate} 回答：{verbatim(question)}"}
                  - wait: spoken
                    by: candidate
                    seconds: answer_seconds
                    prompt:
                      en: Send your whole answer as one message, or answer aloud and then tap.
                      zh: 请把回答写成一条消息发出，或口头答完后点一下。
                    as: answer
                  - if: answer.silent
                    tell: {en: Time is up for this question., zh: 本题时间到。}
                  - if: host
                    moment: observe
                    as: observed

  opening_envelope:
    name: {en: Debrief, zh: 复盘}
    status:
      en: "The rubric is open. Now reviewing: {candidate}."
      zh: 评价标准已揭晓，正在为 {candidate} 复盘。
    quiet: true
    steps:
      - branch:
          - if: written.by
            do:
              - {reveal: written, as: own_standard}
              - set: {standard: own_standard.rubric}
          - do:
              - {reveal: house_rubric, as: house_standard}
              - set: {standard: house_standard.text}
      - board: {text: "{verbatim(standard)}"}
        title: {en: Rubric, zh: 评价标准}
      - for_each: person
        in: living
        do:
          - set: {candidate: person}
          - if: host and person in living
            do:
              - {moment: give_feedback, as: feedback}
              - if: feedback.strength
                tell:
                  en: "Feedback for {candidate}\nWhat worked: {verbatim(feedback.strength)}\nWhat to practise: {verbatim(feedback.practise)}"
                  zh: "给 {candidate} 的反馈\n做得好的：{verbatim(feedback.strength)}\n需要练习的：{verbatim(feedback.practise)}"

  reflecting:
    name: {en: Reflection, zh: 自评}
    status:
      en: Hold your answers against the rubric on the board.
      zh: 对照白板上的评价标准，回顾自己的回答。
    quiet: true
    steps:
      - wait: spoken
        by: living
        seconds: 180 + 60 * count(living)
        prompt:
          en: Which point did you meet best, and what will you change next time? Type it, or say it and then tap.
          zh: 哪一条你做得最好？下次要改什么？可以打字，也可以说完后点一下。
      - end: debriefed

endings:
  debriefed:
    verdict:
      en: The practice interview is complete. Export the room to keep the questions, answers and rubric.
      zh: 模拟面试到此结束。导出房间记录，可保存题目、回答和评价标准。
    moment: closing
  no_role:
    verdict: {en: No role was named. Start again when you have one in mind., zh: 还没有填写岗位，想好后再开始吧。}

captions:
  role: {en: Role, zh: 岗位}
  candidates: {en: Candidates, zh: 候选人名单}
  questions_each: {en: Questions each, zh: 每人题数}
  seconds: {en: Seconds, zh: 秒数}
  candidate: {en: Candidate, zh: 候选人}
  number: {en: Number, zh: 第几题}
  out_of: {en: Out of, zh: 总题数}
  already_asked: {en: Already asked, zh: 已问过的题}
  rubric: {en: Rubric, zh: 评分标准}
  question: {en: Question, zh: 问题}
  ran_out_of_time: {en: Ran out of time, zh: 超时的人}

moments:
  ask_role:
    kind: compose
    directive:
      en: Name the role to practise for. Its level and field make the questions sharper.
      zh: 填写想练习的岗位。写上级别和行业，题目会更有针对性。
    public:
      role: {label: {en: The role, zh: 应聘岗位}}
    seconds: 300
  write_rubric:
    kind: compose
    directive:
      en: Write four or five criteria for this role, one a line, each with what a strong answer shows. They stay sealed until the debrief.
      zh: 为这个岗位写四到五条评价标准，每行一条，并说明好的回答应体现什么。复盘前它们会一直封存。
    facts: {role: verbatim(job.role)}
    secret:
      rubric: {label: {en: Rubric, zh: 评价标准}, long: true}
    stand_in: false
    seconds: 240
  opening:
    kind: voice
    directive:
      en: Greet the candidates and name the role. Say that the rubric is sealed and answers are timed. Ask no question yet.
      zh: 问候候选人，报出岗位，说明评价标准已封存、作答限时。先不要提问。
    facts: {role: verbatim(job.role), candidates: living, questions_each: questions_each, seconds: answer_seconds}
    hold: true
    stock:
      en: "Welcome to your interview for: {verbatim(job.role)}. The rubric is sealed until the debrief. You have {answer_seconds} seconds for each answer."
      zh: 欢迎参加面试，岗位：{verbatim(job.role)}。评价标准已封存，复盘时揭晓。每题限时 {answer_seconds} 秒。
  next_question:
    kind: compose
    directive:
      en: Ask this candidate one question for the role. Test a criterion not yet covered, or follow up a vague answer. Repeat no question, and do not give the rubric away.
      zh: 向这位候选人提一个与岗位有关的问题：考察还没涉及的标准，或追问含糊的回答。不要重复问过的题，也不要透露评价标准。
    facts:
      role: verbatim(job.role)
      candidate: candidate
      number: turns[candidate]
      out_of: questions_each
      already_asked: asked
      rubric: written.rubric or house_rubric.text
    public:
      text: {label: {en: Question, zh: 题目}, long: true}
    stand_in: false
    seconds: 90
  observe:
    kind: compose
    directive:
      en: Note briefly what the answer just given showed or lacked against the rubric. Record only what you read or heard. This goes on your pad, which nobody else ever sees.
      zh: 对照评价标准，简要记下刚才的回答体现了什么、缺了什么。只记你读到或听到的内容。这会写进你的记事，别人始终看不到。
    facts:
      candidate: candidate
      question: verbatim(question)
      ran_out_of_time: count(answer.silent) > 0
      rubric: written.rubric or house_rubric.text
    pad:
      note: {label: {en: "Private note, with the candidate's name", zh: 私人记录（写上候选人的名字）}, long: true}
    stand_in: false
    seconds: 60
  give_feedback:
    kind: compose
    directive:
      en: Give this candidate feedback against the rubric, citing their own answers. Draw on your pad without copying it out. Do not compare candidates or give a hiring decision. If you did not get their answers, say so.
      zh: 对照评价标准给这位候选人反馈，以其实际回答为依据。可以参考记事，但不要照抄。不要比较候选人，也不要给出录用结论。没有收到回答就如实说明。
    facts: {role: verbatim(job.role), candidate: candidate, rubric: verbatim(standard)}
    public:
      strength: {label: {en: What worked, zh: 做得好的}, long: true}
      practise: {label: {en: What to practise, zh: 需要练习的}, long: true}
    stand_in: false
    seconds: 300
  closing:
    kind: voice
    directive:
      en: Thank the candidates and close in a sentence or two. Give no verdict or ranking.
      zh: 用一两句话感谢候选人并收尾。不下结论，不排名。
    facts: {candidates: living, role: verbatim(job.role)}
    stock:
      en: Thank you for practising. Try your hardest question once more while it is fresh.
      zh: 辛苦了。趁印象还深，把最难的那道题再答一遍吧。

content:
  questions:
    credit: Model-written for Tablehost.
    en: |
      Why this role, and why now?
      Which piece of your work best shows that you can do this job?
      Describe a mistake you made at work or in your studies. What did you do next?
      Tell us about a time you disagreed with someone senior.
      When did you last have too much to do? What did you drop?
      Describe something difficult that you had to learn quickly.
      What is the hardest feedback you have had, and what changed?
      Tell us about a decision you made without enough information.
      How have you persuaded someone who did not have to listen to you?
      What would you do in your first month in this role?
      Describe a problem that you noticed before anyone asked you to.
      Explain something from your field to a person who knows nothing about it.
      Tell us about a deadline you missed, or nearly missed.
      How did you handle a teammate who was not doing their share?
      Which part of this role would stretch you most?
      Tell us about a time you had to say no.
      When did evidence change your mind?
      Describe how you dealt with someone who was unhappy with your work.
      What have you made simpler or faster, and by how much?
      How have you helped someone else get better at their work?
      Tell us about a plan that changed halfway through.
      How would you know, after a year, that you were doing this job well?
      When did you choose between doing it well and doing it on time?
      Tell us about a time you had to give bad news.
    zh: |
      为什么选这个岗位？为什么是现在？
      哪一段经历最能说明你胜任这份工作？
      讲一次你在工作或学习中犯的错，之后你做了什么？
      讲一次你和上级或前辈意见不合的经历。
      最近一次忙不过来是什么时候？你放弃了什么？
      讲一次你不得不快速学会一件难事的经历。
      你收到过最难接受的反馈是什么？后来有什么改变？
      讲一次你在信息不足时做决定的经历。
      你怎样说服过一个本可以不听你的人？
      入职第一个月你打算做什么？
      讲一个没人交代、你自己发现的问题。
      请向外行解释你所在领域的一个概念。
      讲一次你延误或险些延误期限的经历。
      队友没做好分内的事时，你是怎么处理的？
      这个岗位的哪一部分对你挑战最大？
      讲一次你不得不拒绝别人的经历。
      你有没有因为事实而改变过看法？请讲讲经过。
      有人对你的工作不满意时，你是怎么应对的？
      你把哪件事变得更简单或更快了？效果有多大？
      你怎样帮助过别人进步？
      讲一次计划进行到一半突然改变的经历。
      一年之后，你凭什么判断自己做得好不好？
      质量和进度不能兼顾时，你做过怎样的取舍？
      讲一次你不得不告知坏消息的经历。
