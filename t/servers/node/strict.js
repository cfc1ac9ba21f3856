// A server on minecraft-protocol that asks of a client what lenient servers do not, in any version
// that library has. Usage: node strict.js VERSION...; it prints "READY PORT..." in the same order.
// The version "future" claims to be one that nobody knows.
//
// The player's name picks how the join goes (JOINS), and commands pick what follows (COMMANDS).
// A line "unheard PACKET" on standard input makes the
// next session act as if the client had left that packet out.
const readline = require("node:readline");
const { Referee } = require("./strict-referee.js");
const { listen } = require("./strict-session.js");

const FUTURE = { name: "Strict 99.1", protocol: 9999 };
const LOGIN_ERROR = { text: "Error during login!", color: "red" };
const NEOFORGE_KEY = "neoforge.network.negotiation.failure.vanilla.client.not_supported";

const JOINS = {
  Online: (session) =>
    session.send("encryption_begin", {
      serverId: "",
      publicKey: Buffer.alloc(8),
      verifyToken: Buffer.alloc(4),
      shouldAuthenticate: true,
    }),
  Keyless: (session) =>
    session.send("encryption_begin", {
      serverId: "",
      publicKey: Buffer.alloc(8),
      verifyToken: Buffer.alloc(4),
      shouldAuthenticate: false,
    }),
  Loaderless: (session) =>
    session.kick({
      text: "This server requires ",
      extra: [{ text: "Fabric Loader and Fabric API" }, " installed on your client!"],
    }),
  Stranger: (session) => session.kick({ translate: "multiplayer.disconnect.not_whitelisted" }),
  Hasty: (session) =>
    session.kick({ text: "Connection throttled! Please wait before reconnecting." }),
  Dropped: (session) => session.client.socket.end(),
  Flooded: (session) => session.client.socket.write(Buffer.from("ffffffff07", "hex")),
  Racy: (session) => play(Object.assign(session, { features: "last" })),
  Featureless: (session) => play(Object.assign(session, { features: "never" })),

  // As Minestom before 26.2, when the thread that stores the profile is held up.
  async Quick(session) {
    const began = performance.now();
    await session.logIn();
    if (performance.now() - began < 150) return session.kick(LOGIN_ERROR);
    session.answerBarriers();
    await session.enterWorld();
  },

  async Doomed(session) {
    await session.logIn();
    session.kick(LOGIN_ERROR);
  },

  Asked: (session) => play(Object.assign(session, { asks: true })),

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
  nudge: (session) => session.teleport([2, 0, -1], { relative: true }),
  drop: (session) => session.client.socket.destroy(),
  kick: (session) => session.kick({ translate: "multiplayer.disconnect.idling" }),

  bar(session) {
    const text = session.text({ text: "§cMind the gap" });
    if (session.has("action_bar")) session.send("action_bar", { text });
    else session.send("chat", { message: text, position: 2, sender: session.client.uuid });
  },

  unload(session) {
    const empty = { x: 0, z: 1, groundUp: true, bitMap: 0, chunkData: Buffer.alloc(0) };
    if (session.has("unload_chunk")) session.send("unload_chunk", { chunkX: 0, chunkZ: 1 });
    else session.send("map_chunk", empty);
  },

  // A server of 1.8 ticks a player only when a move arrives.
  async idle(session) {
    await session.expectNew(session.since("1.9") ? "position" : "flying");
    session.tell("idled");
  },

  die(session) {
    const message = session.text({ translate: "death.attack.cactus", with: ["Notch"] });
    const death = { event: 2, playerId: session.entityId, entityId: -1, message };
    const packet = session.since("1.17") ? "death_combat_event" : "combat_event";
    session.send(packet, {
      ...death,
      playerId: session.entityId + 1,
      message: session.text({ text: "a friend" }),
    });
    session.send(packet, death);
    session.send("update_health", { health: 0, food: 20, foodSaturation: 5 });
  },

  // The rest of the bundle waits until the test has looked.
  async bundle(session) {
    session.tell("before the bundle");
    session.send("bundle_delimiter");
    session.send("experience", { experienceBar: 0.5, level: 7, totalExperience: 100 });
    session.tell("in the bundle");
    await session.expect("arm_animation");
    session.send("experience", { experienceBar: 0.25, level: 8, totalExperience: 120 });
    session.send("bundle_delimiter");
  },

  // In the wording and with the names of 1.12.
  report(session) {
    const slain = ["Ann", { translate: "entity.Zombie.name" }];
    for (const line of [
      { translate: "commands.setblock.success" },
      { translate: "death.attack.mob", with: slain },
    ]) {
      session.send("chat", { message: session.text(line), position: 1 });
    }
  },

  // An item with a kind of component that no version has, and so of unknown length.
  gadget(session) {
    session.sendRaw("set_slot", "0001002401010100ff0100");
    session.tell("still here");
  },

  // Refuses every step past z = 10, as a protection plugin would.
  guard(session) {
    let allowed = session.position;
    session.client.on("packet", () => {
      if (session.position[2] <= 10) allowed = session.position;
      else session.teleport((session.position = allowed));
    });
  },

  build(session) {
    const { floor } = session;
    const { lever, gold_block: gold } = session.data.blocksByName;
    const type = session.since("1.13") ? lever.defaultState : lever.defaultState + 1;
    session.send("block_change", { location: { x: 1, y: floor - 3, z: 2 }, type });
    const pack = (x, y, z, blockId) =>
      session.since("1.16")
        ? (blockId << 12) | (x << 8) | (z << 4) | y
        : { horizontalPos: (x << 4) | z, y: floor - 16 + y, blockId };
    session.send("multi_block_change", {
      chunkCoordinates: { x: 0, y: floor / 16 - 1, z: 1 },
      chunkX: 0,
      chunkZ: 1,
      records: [pack(1, 3, 2, gold.defaultState), pack(0, 0, 0, 60000)],
    });
  },

  // Ann's words as a signed message, a disguised one, and a system line in a plugin's format.
  converse(session) {
    session.relay("Ann", "00000000-0000-0000-0000-000000000001", "one");
    if (session.has("profileless_chat")) {
      session.send("profileless_chat", {
        message: session.text({ text: "two" }),
        type: session.chatType("say_command"),
        name: session.text({ text: "Ann" }),
      });
    } else {
      session.tell("[Ann] two");
    }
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

async function play(session) {
  const { client } = session;
  new Referee(session);
  session.encrypts = session.since("1.20.5");
  await session.logIn();
  const cookie = session.isTransfer && (await session.cookie("test:ticket"));
  session.answerBarriers();
  const run = async (action) => {
    try {
      await action(session);
    } catch (error) {
      session.breach(error.message);
    }
  };
  client.on("client_command", ({ actionId, payload }) => {
    if ((actionId ?? payload) === "perform_respawn") run(() => session.respawn());
  });
  client.on("block_place", ({ sequence, location: { x, y, z }, direction }) => {
    session.tell(`used ${x} ${y} ${z} on face ${direction}`);
    if (sequence) session.send("acknowledge_player_digging", { sequenceId: sequence });
  });
  client.on("custom_payload", ({ channel, data }) => {
    if (channel === "test:echo") session.send("custom_payload", { channel, data });
  });
  const hear = ({ message }) => {
    if (message.startsWith("/")) run(COMMANDS[message.slice(1)]);
    else if (client.username === "Nicked") session.tell(`[VIP] Nick: ${message}`);
    else session.relay(client.username, client.uuid, message);
  };
  client.on("chat", hear);
  client.on("chat_message", hear);
  client.on("chat_command", ({ command }) => run(COMMANDS[command]));
  await session.enterWorld();
  session.tell(cookie ? `welcome with a ${cookie} ticket` : "welcome");
}

const unheard = [];
readline.createInterface(process.stdin).on("line", (line) => {
  unheard.push(line.split(" ")[1]);
  console.log(line);
});

function join(session) {
  session.unheard = unheard.shift();
  return (JOINS[session.client.username] ?? play)(session);
}

function open(argument) {
  return argument === "future" ? listen("1.21.4", join, FUTURE) : listen(argument, join);
}

Promise.all(process.argv.slice(2).map(open)).then((ports) => console.log("READY", ...ports));
