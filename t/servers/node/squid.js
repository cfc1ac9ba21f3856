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

function repair(player) {
  const client = player._client;
  // It ignores pings and requests for statistics, which would cost each join the bot's patience.
  client.on("ping_request", ({ id }) => client.write("ping_response", { id }));
  client.on("client_command", ({ actionId, payload }) => {
    const action = actionId ?? payload;
    if (action === "request_stats") client.write("statistics", { entries: [] });
    // It expects a number where minecraft-protocol now gives a name.
    if (action === "perform_respawn") client.emit("client_command", { actionId: 0, payload: 0 });
  });

  // Its own respawn packet lacks fields from 1.16 on.
  const login = server.registry.loginPacket;
  if (!login) return;
  player._sendRespawn = () =>
    client.write("respawn", {
      ...login,
      dimension: login.dimension ?? login.worldType,
      gamemode: player.gameMode,
      previousGamemode: 0,
      copyMetadata: 0,
    });
}

// Its sounds are malformed from 1.19.3 on.
server.on("ready", () => (server.playSound = () => {}));
server.on("newPlayer", (player) => player.on("asap", () => repair(player)));
server.on("ready", () => console.log(`READY ${server._server.socketServer.address().port}`));
