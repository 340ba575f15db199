title: {en: 'Unsigned answers, opened together', zh: 匿名作答，一起揭晓}
criteria: [3]
steps:
  - say:
      en: Have each of us write down one worry about the trip. No names, and show them all together once everyone has written.
      zh: 请我们每人写一条对这次旅行的担心，不署名，都写完之后再一起公开。
    reaches: [instrument, knobs]
    expect: {armed: [{kind: deposit, knobs: {anon: true, reveal: all_in}}]}
    solution:
      moves:
        - do: arm
          kind: deposit
          knobs: {question: {en: One worry?, zh: 你担心什么？}, anon: true}
