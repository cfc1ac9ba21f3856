// A server on minecraft-protocol that shows a player scenes, each in the packets of its version.
// Usage: node puppet.js VERSION...; it prints "READY PORT..." in the same order.
//
// A command names the scene. What the player does is told back to it in chat. A packet is given
// the fields of all versions, and the library takes those that this one has.
const fs = require("node:fs");
const path = require("node:path");
const { createDeserializer } = require("minecraft-protocol");
const { listen } = require("../servers/node/strict-session.js");

const ANN = "00000000-0000-0000-0000-00000000000a";
const OTHER = "00000000-0000-0000-0000-00000000000b";
const ZOMBIE_ID = 1001;
const STILL = { yaw: 0, pitch: 0, headPitch: 0, velocity: { x: 0, y: 0, z: 0 }, onGround: true };

const tag = (type, value, name = "") => ({ type, name, value });

class Puppet {
  constructor(session) {
    this.session = session;
    this.data = session.data;
    this.ownId = session.entityId;
    this.since = (release) => session.since(release);
    this.has = (packet) => session.has(packet);
    this.send = (packet, fields) => session.send(packet, fields);
    this.text = (text) => session.text({ text });
    this.label = (text) => (this.since("1.13") ? this.text(text) : text);
    this.y = session.floor;
  }

  // The first of these packets that the version has.
  sendAny(packets, fields) {
    this.send(packets.find(this.has), fields);
  }

  point(x, y, z) {
    const scale = this.since("1.9") ? 1 : 32;
    return { x: x * scale, y: (this.y + y) * scale, z: z * scale };
  }

  spawn(packet, entityId, name, place) {
    const kind = this.data.entitiesArray.find((kind) => kind.name.toLowerCase() === name);
    const uuid = name === "player" ? ANN : OTHER;
    this.sendAny([packet, "spawn_entity"], {
      ...STILL,
      ...this.point(...place),
      ...{ objectUUID: uuid, entityUUID: uuid, playerUUID: uuid },
      ...{ entityId, type: kind?.id, objectData: 0, currentItem: 0, metadata: [] },
    });
  }

  setHealth(value) {
    const key = this.since("1.17") ? 9 : this.since("1.14") ? 8 : this.since("1.9") ? 7 : 6;
    const type = this.since("1.19.4") ? "float" : this.since("1.9") ? 2 : 3;
    this.send("entity_metadata", { entityId: ZOMBIE_ID, metadata: [{ key, type, value }] });
  }

  // What a left click on the zombie comes to.
  hurt() {
    if (this.session.spectates) return this.send("camera", { cameraId: ZOMBIE_ID });
    const sourceCauseId = this.session.burns ? 0 : this.ownId + 1;
    const harm = { entityStatus: 2, sourceTypeId: 0, sourceCauseId, sourceDirectId: 0 };
    this.sendAny(["damage_event", "entity_status"], { ...harm, entityId: ZOMBIE_ID });
    this.setHealth(10);
  }

  // Without a name, an empty slot.
  stack(name, nbtData) {
    if (!name) return { present: false, blockId: -1 };
    const { id } = this.data.itemsByName[name];
    const bare = { addedComponentCount: 0, removedComponentCount: 0, components: [] };
    const old = { present: true, blockId: id, itemDamage: 0, nbtData };
    return { ...old, ...bare, removeComponents: [], itemId: id, itemCount: 1 };
  }

  list(uuid, name, fields) {
    const bits = ["add_player", "update_game_mode", "update_listed", "update_display_name"];
    const profile = { name, properties: [] };
    this.send("player_info", {
      action: this.since("1.19.3") ? Object.fromEntries(bits.map((b) => [b, true])) : "add_player",
      data: [{ uuid, ...profile, player: profile, gamemode: 0, ping: 0, listed: 1, ...fields }],
    });
  }

  unlist(uuid) {
    if (this.has("player_remove")) this.send("player_remove", { players: [uuid] });
    else this.send("player_info", { action: "remove_player", data: [{ uuid }] });
  }

  score(itemName, value, fields) {
    this.send("scoreboard_score", { itemName, action: 0, scoreName: "stats", value, ...fields });
  }
}

// The packets that the game's own server sent, of the names that match.
function captures(release, pattern) {
  const root = path.dirname(require.resolve("minecraft-packets"));
  const folder = path.join(root, "minecraft-packets/data/pc", release, "from-server");
  const parser = createDeserializer({ state: "play", version: release, isServer: false });
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".raw") && pattern.test(path.dirname(file)))
    .map((file) => fs.readFileSync(path.join(folder, file)))
    .map((bytes) => ({ bytes, ...parser.parsePacketBuffer(bytes).data }));
}

const SCENES = {
  // Says in chat where minecraft-protocol puts each entity.
  replay(p) {
    const { release, client } = p.session;
    const spawned = new Map();
    for (const { bytes, params } of captures(release, /^spawn_entity(_living|_experience_orb)?$/)) {
      client.writeRaw(bytes);
      spawned.set(params.entityId, params);
    }
    for (const [id, { x, y, z }] of spawned) {
      const position = [x, y, z].map((axis) => (p.since("1.9") ? axis : axis / 32));
      p.session.tell(JSON.stringify({ id, position }));
    }
    const rest =
      /metadata|equipment|attributes|effect|player_info|score|team|boss|experience$|particles|tile_entity|declare_commands/;
    for (const { bytes } of captures(release, rest)) client.writeRaw(bytes);
  },

  entities(p) {
    p.list(ANN, "Ann");
    p.spawn("named_entity_spawn", 1000, "player", [2.5, 0, 2.5]);
    p.unlist(ANN);
    p.spawn("named_entity_spawn", 999, "player", [8.5, 0, 8.5]);
    p.spawn("spawn_entity_living", ZOMBIE_ID, "zombie", [8.5, 0, 4.5]);
    const type = p.since("1.19.4")
      ? "optional_component"
      : p.since("1.13")
        ? 5
        : p.since("1.9")
          ? 3
          : 4;
    const name = { key: 2, type, value: p.label("§cBob") };
    p.send("entity_metadata", { entityId: ZOMBIE_ID, metadata: [name] });
    p.setHealth(12);
    const helmet = { slot: p.since("1.9") ? 5 : 4, item: p.stack("iron_helmet") };
    p.send("entity_equipment", { entityId: ZOMBIE_ID, ...helmet, equipments: [helmet] });
    const dZ = p.since("1.9") ? 8192 : 64;
    p.send("entity_move_look", { ...STILL, entityId: ZOMBIE_ID, dX: 0, dY: 0, dZ, yaw: 64 });
    const rest = { dx: 0, dy: 0, dz: 0, flags: {} };
    p.send("entity_teleport", { ...STILL, ...rest, ...p.point(3.5, 0, 2.5), entityId: 1000 });
  },

  push(p) {
    const x = p.since("1.21.9") ? 0.5 : 4000;
    p.send("entity_velocity", { entityId: ZOMBIE_ID, velocity: { x, y: 0, z: 0 } });
  },

  ride(p) {
    if (p.has("set_passengers"))
      p.send("set_passengers", { entityId: ZOMBIE_ID, passengers: [1000] });
    else p.send("attach_entity", { entityId: 1000, vehicleId: ZOMBIE_ID, leash: false });
  },

  // From now on a blow does nothing, but the zombie burns at that very moment.
  burn: (p) => (p.session.burns = true),

  hologram(p) {
    p.spawn("spawn_entity", 1003, "text_display", [8.5, 2, 6.5]);
    const key = p.since("1.20.2") ? 23 : 22;
    const metadata = [{ key, type: "component", value: p.text("Top players") }];
    p.send("entity_metadata", { entityId: 1003, metadata });
  },

  // As plugins do it, in the versions whose items hold NBT: the book is in the hand for one packet.
  lend(p) {
    const hold = (item) => p.send("set_slot", { windowId: 0, stateId: 0, slot: 36, item });
    const pages = tag("list", tag("string", [JSON.stringify({ text: "Welcome" })]));
    hold(
      p.stack(
        "written_book",
        tag("compound", { title: tag("string", "Guide"), author: tag("string", "Op"), pages }),
      ),
    );
    const data = Buffer.alloc(p.since("1.9") ? 1 : 0);
    p.sendAny(["open_book", "custom_payload"], { hand: 0, channel: "MC|BOpen", data });
    hold(p.stack());
  },

  async switch({ session }) {
    session.isLeaving = true;
    session.send("start_configuration");
    await session.expect("configuration_acknowledged");
    session.isLeaving = false;
    await session.enterWorld();
  },

  spectator(p) {
    p.session.spectates = true;
    p.send("game_state_change", { reason: 3, gameMode: 3 });
  },

  vanish: (p) => p.send("entity_destroy", { entityIds: [1000, ZOMBIE_ID] }),

  vitals(p) {
    p.send("update_health", { health: 9.5, food: 4, foodSaturation: 1 });
    p.send("experience", { experienceBar: 0.5, level: 3, totalExperience: 30 });
    const effectId = p.data.effectsByName.NightVision.id;
    const hideParticles = p.since("1.9") ? 0 : false;
    const effect = { effectId, amplifier: 2, duration: 2000, hideParticles, flags: 0 };
    p.send("entity_effect", { ...effect, entityId: p.ownId });
  },

  titles(p) {
    p.sendAny(["set_title_text", "title"], { action: 0, text: p.text("Big") });
    p.sendAny(["set_title_subtitle", "title"], { action: 1, text: p.text("Small") });
    const line = { content: p.text("Low"), isActionBar: true, position: 2, sender: OTHER };
    p.sendAny(["system_chat", "chat"], { ...line, message: line.content });
  },

  untitle: (p) => p.sendAny(["clear_titles", "title"], { action: 4, reset: false }),

  // As plugins make them: each line is a team's prefix and suffix around an invisible holder.
  sidebar(p) {
    p.send("scoreboard_objective", {
      ...{ name: "stats", action: 0, displayText: p.label("§lStats") },
      ...{ type: p.since("1.13") ? 0 : "integer", number_format: 0 },
    });
    p.send("scoreboard_display_objective", { position: 1, name: "stats" });
    const rule = p.since("1.21.5") && !p.since("1.21.6") ? 0 : "always";
    p.sendAny(["teams", "scoreboard_team"], {
      ...{ team: "line", mode: p.since("1.21.6") ? "add" : 0, name: p.label("") },
      ...{ prefix: p.label("Coins: "), suffix: p.label("42"), players: ["§a§r"] },
      ...{ friendlyFire: 0, flags: {}, nameTagVisibility: rule, collisionRule: rule },
      ...{ color: 0, formatting: 0 },
    });
    p.score("§a§r", 2);
    p.score("Kills", 1, { number_format: 2, styling: p.text("many") });
    p.score("Gone", 3);
    const reset = { entity_name: "Gone", itemName: "Gone", action: 1, scoreName: "" };
    p.sendAny(["reset_score", "scoreboard_score"], reset);
  },

  bars(p) {
    p.send("playerlist_header", { header: p.text("Top"), footer: p.text("Bottom") });
    p.list(ANN, "Ann", { displayName: p.text("[VIP] Ann") });
    if (p.since("1.19.3")) p.list(OTHER, "Hidden", { listed: 0 });
    if (!p.has("boss_bar")) {
      p.spawn("spawn_entity_living", 1004, "witherboss", [8.5, 0, 40.5]);
      const metadata = [
        { key: 2, type: 4, value: "§cBoss" },
        { key: 6, type: 3, value: 150 },
      ];
      return p.send("entity_metadata", { entityId: 1004, metadata });
    }
    const bar = { entityUUID: OTHER, title: p.text("Boss"), color: 2, dividers: 0, flags: 0 };
    p.send("boss_bar", { ...bar, action: 0, health: 1 });
    p.send("boss_bar", { ...bar, action: 2, health: 0.5 });
  },

  // By hand, since the library has the last two bits of the packet's first byte the wrong way round.
  order(p) {
    p.list(OTHER, "Zed");
    p.session.sendRaw("player_info", `4001${OTHER.replaceAll("-", "")}8001`);
  },

  noise(p) {
    const common = {
      soundCategory: p.since("1.19.3") ? "block" : 4,
      volume: 1,
      pitch: 1,
      seed: 0n,
    };
    const place = { x: 8, y: 16, z: 20 };
    // The cave is the first sound of old versions, and follows the allay's seven in later ones.
    const soundId = p.since("1.19") ? 7 : 0;
    if (p.has("sound_effect"))
      p.send("sound_effect", { ...common, ...place, soundId, sound: { soundId } });
    const soundName = "mymod:jingle";
    if (p.has("named_sound_effect")) {
      p.send("named_sound_effect", { ...common, ...place, soundName });
    } else {
      // By hand, since the library leaves the first byte of this form unwritten.
      const rest = "00 04 00000008 00000010 00000014 3f800000 3f800000 0000000000000000";
      const name = Buffer.from(soundName).toString("hex");
      p.session.sendRaw("sound_effect", `000c${name}${rest.replaceAll(" ", "")}`);
    }
    p.send("world_particles", {
      ...{ particleId: p.data.particlesByName.heart.id, particle: { type: "heart" } },
      ...{ x: 1, y: 2, z: 3, offsetX: 0, offsetY: 0, offsetZ: 0, longDistance: false },
      ...{ alwaysShow: false, particleData: 0, velocityOffset: 0, particles: 5, amount: 5 },
    });
  },

  sign(p) {
    const location = { x: 8, y: p.y, z: 9 };
    const block = p.data.blocksByName.oak_sign ?? p.data.blocksByName.standing_sign;
    p.send("block_change", {
      location,
      type: p.since("1.13") ? block.defaultState : block.id << 4,
    });
    const lines = ["[1]", "", "", "last"].map((text) =>
      p.since("1.21.5") ? text : JSON.stringify({ text }),
    );
    if (p.has("update_sign")) {
      const texts = Object.fromEntries(lines.map((line, i) => [`text${i + 1}`, line]));
      p.send("update_sign", { location, ...texts });
    } else {
      const data = Object.fromEntries(
        lines.map((line, i) => [`Text${i + 1}`, tag("string", line)]),
      );
      data.front_text = tag("compound", { messages: tag("list", tag("string", lines)) });
      p.send("tile_entity_data", { location, action: 9, nbtData: tag("compound", data) });
    }
    p.send("open_sign_entity", { location, isFrontText: true });
  },

  // /warp <name>, /warp list, and /visit, which stands for /warp.
  commands(p) {
    if (!p.has("declare_commands")) return;
    const node = (type, children, extraNodeData, redirectNode) => ({
      flags: { command_node_type: type, has_redirect_node: redirectNode ? 1 : 0 },
      ...{ children, extraNodeData, redirectNode },
    });
    const argument = { name: "name", parser: "brigadier:string", properties: "SINGLE_WORD" };
    const nodes = [
      node(0, [1, 4]),
      node(1, [2, 3], { name: "warp" }),
      node(2, [], argument),
      node(1, [], { name: "list" }),
      node(1, [], { name: "visit" }, 1),
    ];
    p.send("declare_commands", { nodes, rootIndex: 0 });
  },

  damage(p) {
    p.spawn("spawn_entity_living", ZOMBIE_ID, "zombie", [8.5, 0, 6.5]);
    p.spawn("spawn_entity_living", 1002, "pig", [8.5, 0, 5.5]);
    p.session.sendRaw("entity_metadata", "e907037f");
    for (const packet of ["boss_bar", "update_health", "sound_effect", "teams"]) {
      p.session.sendRaw(packet, "ff");
    }
  },

  chaos: (p) => p.session.sendRaw("spawn_entity", "01"),

  flood(p) {
    for (let i = 0; i < 200; i++) {
      p.send("custom_payload", { channel: "test:flood", data: Buffer.alloc(30000, i) });
    }
  },
};

function listenTo(session) {
  const { client } = session;
  const on = (packet, handle) => client.on(packet, (fields) => handle(new Puppet(session), fields));
  const perform = (puppet, command) => SCENES[command]?.(puppet);
  on("chat_command", (p, { command }) => perform(p, command));
  on("chat", (p, { message }) => perform(p, message.slice(1)));
  on("attack", (p) => p.hurt());
  on("spectate_entity", (p) => p.hurt());
  on("use_entity", (p, { target, mouse, hand, sneaking }) => {
    if (mouse === 1) p.hurt();
    else if (mouse !== 2)
      session.tell(`used ${target} with ${hand ?? 0}${sneaking ? ", sneaking" : ""}`);
  });
  on("update_sign", (p, { text1, text2 }) => session.tell(`wrote ${text1} and ${text2}`));
  on(
    "custom_payload",
    (p, fields) => fields.channel === "test:echo" && p.send("custom_payload", fields),
  );
  on("tab_complete", (p, { transactionId }) => {
    const matches = [p.since("1.13") ? { match: "lobby" } : "lobby"];
    p.send("tab_complete", { transactionId, start: 0, length: 0, matches });
  });
}

async function join(session) {
  await session.logIn();
  session.answerBarriers();
  listenTo(session);
  await session.enterWorld();
}

Promise.all(process.argv.slice(2).map((release) => listen(release, join))).then((ports) =>
  console.log("READY", ...ports),
);
