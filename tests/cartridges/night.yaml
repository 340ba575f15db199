id: night
name: Night
summary: A hidden-role game that uses the control forms which Undercover does not.
players: {min: 6, max: 12}
minutes: 30
rules: Wolves kill by night and the village votes by day.
brief: Keep it eerie.
contract:
  pack: {text: A third are wolves., always: "count(players, role=wolf) == count(players) // 3"}
terms: {wolf: wolf, seer: seer, witch: witch, hunter: hunter, villager: villager}
facts:
  role: {secret: true, per_player: true}
  dying: {secret: true}
  potion: {secret: true, start: true}
  dead: {}
  shooter: {}
flow:
  deal:
    name: Deal
    steps:
      - deal:
          who: players
          deck: (copies(wolf, count(players) // 3) + [seer, witch, hunter] + copies(villager, 9))[:count(players)]
        as: roles
      - set: {role: roles.faces}
  night:
    name: Night
    new_round: true
    steps:
      - {channel: wolves, members: "having(living, role=wolf)", title: Wolves}
      - {clock: {seconds: 90}, as: dark, alongside: true}
      - vote: {who: "having(living, role=wolf)", options: living, seconds: 30}
        in_channel: wolves
        as: kill
      - set: {dying: "shuffled(kill.leaders)[:1]"}
      - for_each: player
        in: having(living, role=seer)
        do:
          - {vote: {who: player, options: living, seconds: 25}, to: player, as: sight}
          - {if: sight.top, tell: "{sight.top} is a {role[sight.top]}.", to: player}
      - if: potion and dying
        do:
          - vote: {who: "having(living, role=witch)", options: living, abstain: true, seconds: 25}
            title: "Save {dying}?"
            to: having(living, role=witch)
            as: cure
          - {if: cure.top, set: {dying: "without(dying, cure.top)", potion: false}}
      - {wait: card, card: dark}
      - disclose: {dead: dying, shooter: "having(dying, role=hunter)"}
      - eliminate: dead
      - {vote: {who: shooter, options: living, seconds: 20}, as: shot, last_action: true}
      - eliminate: shot.top
      - check: endings
  day:
    name: Day
    steps:
      - board: {text: "Day {round}", columns: [Player], rows: "[[p] for p in living]"}
      - for_each: player
        in: living
        do: [{wait: spoken, by: player, seconds: 30}]
      - repeat: 2
        do:
          - {vote: {who: living, options: living, seconds: 60}, as: ballot}
          - branch:
              - {if: ballot.top, do: [eliminate: ballot.top, check: endings, goto: night]}
              - tell: Nobody has the most votes.
      - goto: night
endings:
  village: {if: "count(living, role=wolf) == 0", verdict: The village wins.}
  pack: {if: "2 * count(living, role=wolf) >= count(living)", verdict: The wolves win.}
reveal: ["{role[player]}"]
