// flying-squid on a free loopback port. Usage: node squid.js VERSION; it prints "READY PORT".
//
// Its own command line is not used, because that listens on every interface.
const server = require("flying-squid").createMCServer({
  host: "127.0.0.1",
  port: 0,
  version: process.argv[2],
  "online-mode": false,
  "max-players": 20,
  "max-entities": 100,
  "everybody-op": true,
  "view-distance": 2,
  "player-list-text": { header: { text: "" }, footer: { text: "" } },
  gameMode: 1,
  difficulty: 0,
  generation: { name: "superflat", options: { seed: 1 } },
  plugins: {},
  kickTimeout: 30000,
  logging: false,
});

// It ignores pings and requests for statistics, which would cost each join the bot's patience.
server.on("newPlayer", ({ _client: client }) => {
  client.on("ping_request", ({ id }) => client.write("ping_response", { id }));
  client.on("client_command", ({ actionId }) => {
    if (actionId === "request_stats") client.write("statistics", { entries: [] });
  });
});

server.on("ready", () => console.log(`READY ${server._server.socketServer.address().port}`));
