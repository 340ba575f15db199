// node boardgame.cjs [FOLDER]: in memory, or in FlatFile's folder. Prints its address.
const { randomUUID } = require("node:crypto");
const { ActivePlayers, PlayerView } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const dice = {
  name: "dice",
  disableUndo: true,
  setup: ({ ctx }) => ({
    players: Object.fromEntries(ctx.playOrder.map((seat) => [seat, { secret: randomUUID().slice(0, 8) }])),
    last: null,
  }),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    roll({ G, playerID, random }, text) {
      G.last = { seat: playerID, face: random.D6(), text };
    },
  },
};

const dir = process.argv[2];
Server({ games: [dice], origins: [], db: dir && new FlatFile({ dir }) })
  .run({ port: { port: 0, host: "127.0.0.1" } })
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
