id: envoys
name: Envoys
summary: Two teams. A leader, who changes each round, sends an envoy from each to throw against the other.
players: {min: 4, max: 10}
minutes: 10
rules: The leader picks an envoy from each team. If the table agrees, the higher throw scores. First to two wins.
brief: Talk up the rivalry.
contract:
  even: {text: The teams are even., always: "count(players, team=red) - count(players, team=blue) in [0, 1]"}
  rotates: {text: Nobody leads twice running., always: leader != before or count(living) < 2}
  together: {text: A team wins as one., at_end: "winners in [having(players, team=t) for t in [red, blue, None]]"}
terms: {red: Red, blue: Blue, agree: Agree, object: Object}
facts:
  team: {per_player: true}
  wins: {per_player: true, start: 0}
  leader: {}
  before: {}
  envoys: {}
flow:
  teams:
    name: Teams
    steps:
      - deal:
          who: players
          deck: copies(red, (count(players) + 1) // 2) + copies(blue, count(players) // 2)
          visibility: open
        as: colours
      - set: {team: colours.faces}
  mission:
    name: Mission
    new_round: true
    steps:
      - set: {before: leader, leader: "after(living, leader)", envoys: []}
      - for_each: side
        in: "[red, blue]"
        do:
          - vote: {who: leader, options: "having(living, team=side)", seconds: 30}
            title: "{leader} picks for {side}"
            as: pick
          - set: {envoys: "envoys + pick.leaders[:1] if pick else envoys"}
      - {vote: {who: living, options: [agree, object], seconds: 30}, title: "Send {envoys}?", as: motion}
      - if: motion.top != object and count(among(envoys, living)) == 2
        do:
          - {roll: {who: envoys, dice: 2d6, reroll_ties: true, seconds: 60}, as: duel}
          - for_each: champion
            in: duel.order
            at_most: 1
            do:
              - set:
                  wins[having(players, team=team[champion])]: wins[champion] + 1
          - board: {counters: wins}
      - check: endings
      - goto: mission
endings:
  won:
    if: wins[ranked(wins)[0]] >= 2
    verdict: "{team[ranked(wins)[0]]} wins."
    winners: most(wins)
  called_off: {if: "round >= 6 or 0 in [count(living, team=red), count(living, team=blue)]", verdict: Nobody wins.}
