// A server on minecraft-protocol that asks of a client what lenient servers do not, in any version
// that library has. Usage: node strict.js VERSION...; it prints "READY PORT..." in the same order.
// The version "future" claims to be one that nobody knows.
//
// The player's name picks how the join goes (JOINS), and commands pick what follows (COMMANDS).
const minecraftData = require("minecraft-data");
const { Server } = require("minecraft-protocol");
const { Session } = require("./strict-session.js");

const FUTURE = { name: "Strict 99.1", protocol: 9999 };
const NEOFORGE_KEY = "neoforge.network.negotiation.failure.vanilla.client.not_supported";

const JOINS = {
  Online: (session) =>
    session.send("encryption_begin", {
      serverId: "",
      publicKey: Buffer.alloc(8),
      verifyToken: Buffer.alloc(4),
      shouldAuthenticate: true,
    }),
  Stranger: (session) => session.kick({ translate: "multiplayer.disconnect.not_whitelisted" }),
  Hasty: (session) =>
    session.kick({ text: "Connection throttled! Please wait before reconnecting." }),
  Dropped: (session) => session.client.socket.end(),
  Flooded: (session) => session.client.socket.write(Buffer.from("ffffffff07", "hex")),
  Racy: (session) => play(Object.assign(session, { features: "last" })),
  Featureless: (session) => play(Object.assign(session, { features: "never" })),

  async Stalled(session) {
    await session.logIn();
    console.log("stalling");
    session.client.on("end", () => console.log("the stalled player has gone"));
  },

  async Unmodded(session) {
    await session.logIn();
    session.kick({ translate: NEOFORGE_KEY, fallback: "Please install %s", with: ["NeoForge"] });
  },

  async Ignored(session) {
    await session.logIn();
    await session.enterWorld();
  },
};

const COMMANDS = {
  uuid: (session) => session.tell(session.claimedUuid),
  where: (session) => session.tell(session.position.map((axis) => axis.toFixed(2)).join(" ")),
  bar: (session) => session.send("action_bar", { text: session.text({ text: "§cMind the gap" }) }),
  nudge: (session) => session.teleport([2, 0, -1], { relative: true }),
  unload: (session) => session.send("unload_chunk", { chunkX: 0, chunkZ: 1 }),
  drop: (session) => session.client.socket.destroy(),
  kick: (session) => session.kick({ translate: "multiplayer.disconnect.idling" }),

  // Refuses every step past z = 10, as a protection plugin would.
  guard(session) {
    let allowed = session.position;
    session.client.on("packet", () => {
      if (session.position[2] <= 10) allowed = session.position;
      else session.teleport((session.position = allowed));
    });
  },

  build(session) {
    const { blocksByName } = session.data;
    const lever = blocksByName.lever.defaultState;
    session.send("block_change", { location: { x: 1, y: -3, z: 2 }, type: lever });
    session.send("multi_block_change", {
      chunkCoordinates: { x: 0, y: -1, z: 1 },
      records: [
        (blocksByName.gold_block.defaultState << 12) | (1 << 8) | (2 << 4) | 3,
        60000 << 12,
      ],
    });
  },

  // Ann's words as a signed message, a disguised one, and a system line in a plugin's format.
  converse(session) {
    session.relay("Ann", "00000000-0000-0000-0000-000000000001", "one");
    session.send("profileless_chat", {
      message: session.text({ text: "two" }),
      type: session.chatType("say_command"),
      name: session.text({ text: "Ann" }),
    });
    session.tell("[VIP] Ann: three");
  },

  async flood(session) {
    for (let i = 0; i < 70; i++)
      session.relay("Ann", session.client.uuid, "again", Buffer.alloc(256));
    const { count } = await session.expect("message_acknowledgement");
    session.tell(`acknowledged ${count}`);
  },

  garbage(session) {
    session.sendRaw("block_change", "ff");
    session.sendRaw("system_chat", "0affffffff");
    session.client.writeRaw(Buffer.from("ff7f", "hex"));
    session.tell("still here");
  },

  async switch(session) {
    session.send("start_configuration");
    session.isLeaving = true;
    await session.expect("configuration_acknowledged");
    session.isLeaving = false;
    await session.enterWorld("test:lobby");
    session.tell("switched");
  },

  transfer(session) {
    session.send("store_cookie", { key: "test:ticket", value: Buffer.from("golden") });
    session.send("transfer", { host: "127.0.0.1", port: session.client.socket.localPort });
  },
};

async function play(session, isTransfer) {
  const { client } = session;
  await session.logIn();
  const cookie = isTransfer && (await session.cookie("test:ticket"));
  // As with a proxy, what is asked of the old server during a switch gets no answer.
  const answer = (name, fields) => session.isLeaving || session.send(name, fields);
  client.on("ping_request", ({ id }) => answer("ping_response", { id }));
  client.on("client_command", () => answer("statistics", { entries: [] }));
  client.on("block_place", ({ sequence, location: { x, y, z }, direction }) => {
    session.tell(`used ${x} ${y} ${z} on face ${direction}`);
    session.send("acknowledge_player_digging", { sequenceId: sequence });
  });
  client.on("chat_message", ({ message }) => {
    if (client.username === "Nicked") session.tell(`[VIP] Nick: ${message}`);
    else session.relay(client.username, client.uuid, message);
  });
  client.on("chat_command", ({ command }) => COMMANDS[command](session));
  await session.enterWorld();
  session.tell(cookie ? `welcome with a ${cookie} ticket` : "welcome");
}

async function serve(session, version) {
  const { nextState } = await session.expect("set_protocol");
  if (nextState === 1) {
    await session.expect("ping_start");
    return session.send("server_info", { response: JSON.stringify({ version }) });
  }
  const { username, playerUUID } = await session.expect("login_start");
  session.client.username = username;
  session.claimedUuid = playerUUID;
  await (JOINS[username] ?? play)(session, nextState === 3);
}

function listen(argument) {
  const release = argument === "future" ? "1.21.4" : argument;
  const protocol = minecraftData(release).version.version;
  const version = argument === "future" ? FUTURE : { name: `Strict ${release}`, protocol };
  const server = new Server(release);
  server.on("connection", (client) => {
    const session = new Session(client, release);
    serve(session, version).catch((error) => session.kick({ text: `breach: ${error.message}` }));
  });
  server.listen(0, "127.0.0.1");
  return new Promise((resolve) =>
    server.on("listening", () => resolve(server.socketServer.address().port)),
  );
}

Promise.all(process.argv.slice(2).map(listen)).then((ports) => console.log("READY", ...ports));
