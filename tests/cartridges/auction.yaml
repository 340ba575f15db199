id: auction
name: Auction
summary: Sealed bids for three lots.
players: {min: 2, max: 8}
minutes: 5
rules: Everyone has six coins. The one highest bid that can be paid buys the lot. The richest collection wins.
brief: Be an auctioneer.
contract:
  solvent: {text: Nobody spends more than they have., always: "all([coins[p] >= 0 for p in players])"}
  paid: {text: Every lot that is held was paid for., at_end: "all([coins[p] < 6 for p in players if worth[p]])"}
  sealed: {text: Bids stay sealed until they are opened together., law: secrets_kept}
facts:
  coins: {per_player: true, start: 6}
  worth: {per_player: true, start: 0}
  bid: {per_player: true}
  buyer: {}
flow:
  sale:
    name: Sale
    steps:
      - repeat: 3
        do:
          - {spinner: {options: [2, 3, 5]}, title: What is the lot worth?, as: lot}
          - deposit: {question: "Your bid for a lot worth {lot.option}", who: living, options: [0, 1, 2, 3, 4], seconds: 30}
            as: sealed
          - {reveal: sealed, as: bids}
          - for_each: p
            in: players
            do:
              - set:
                  bid[p]: number(bids.answers[p]) or 0
              - {if: "bid[p] > coins[p]", set: {"bid[p]": 0}}
          - set: {buyer: "most(bid)[0] if count(most(bid)) == 1 else None"}
          - if: buyer
            set:
              coins[buyer]: coins[buyer] - bid[buyer]
              worth[buyer]: worth[buyer] + number(lot.option)
          - board: {text: Coins left, counters: coins}
      - end: sold
endings:
  sold: {verdict: "{most(worth)} bought best.", winners: most(worth)}
