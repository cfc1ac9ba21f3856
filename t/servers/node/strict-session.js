// One client of strict.js. Each step waits for the replies that the game would wait for, so a
// client that omits one is kicked, as is one that sends something malformed.
const assert = require("node:assert");
const crypto = require("node:crypto");
const minecraftData = require("minecraft-data");
const { Server } = require("minecraft-protocol");
const loadChunk = require("prismarine-chunk");
const { Vec3 } = require("vec3");

const PACK_UUID = "12345678-1234-1234-1234-123456789abc";
const NOBODY = "00000000-0000-0000-0000-000000000000";
const PACK_LOADED = 0;
const PACK_DECLINED = 1;
const PATIENCE_MS = 30000;
// minecraft-data has no `login` for the oldest versions.
const OLD_LOGIN = {
  entityId: 1,
  gameMode: 0,
  dimension: 0,
  difficulty: 0,
  maxPlayers: 1,
  levelType: "flat",
  reducedDebugInfo: false,
};

// The packets after which the client speaks in another state.
const NEXT_STATE = {
  set_protocol: ({ nextState }) => (nextState === 1 ? "status" : "login"),
  login_acknowledged: () => "configuration",
  configuration_acknowledged: () => "configuration",
  finish_configuration: () => "play",
};

function toNbt(value) {
  if (typeof value === "string") return { type: "string", value };
  if (Array.isArray(value)) return { type: "list", value: { type: "string", value } };
  const entries = Object.entries(value).map(([key, item]) => [key, toNbt(item)]);
  return { type: "compound", value: Object.fromEntries(entries) };
}

// Node 20 refuses to remove the padding of PKCS #1 v1.5, which is 00 02, filling, and 00.
function unseal(key, sealed) {
  const padded = crypto.privateDecrypt({ key, padding: crypto.constants.RSA_NO_PADDING }, sealed);
  assert.equal(padded.readUInt16BE(), 2);
  return padded.subarray(padded.indexOf(0, 2) + 1);
}

class Session {
  features = "first"; // when the feature flags are sent, beside the known packs
  encrypts = false;
  asks = false; // in a dialog, each time it configures the player
  teleportId = 0;
  unheard; // a packet that is treated as if the client had left it out
  #received = [];
  #waiters = [];
  #confirmedTeleportId = 0;

  constructor(client, release) {
    this.client = client;
    this.release = release;
    this.data = minecraftData(release);
    client.on("error", (error) => this.breach(error.message));
    client.on("packet", (fields, { name, size }, _, whole) => {
      // The library misreads the payload of a click.
      if (size !== whole.length && name !== "custom_click_action")
        this.breach(`${name} is too long`);
      if (name in NEXT_STATE) client.state = NEXT_STATE[name](fields);
      this.#watchMovement(name, fields);
      this.#received.push({ name, fields });
      for (const wake of this.#waiters.splice(0)) wake();
    });
  }

  #watchMovement(name, fields) {
    if (name === "teleport_confirm") this.#confirmedTeleportId = fields.teleportId;
    const isConfirmed = this.#confirmedTeleportId === this.teleportId || !this.since("1.9");
    if (name.startsWith("position") && isConfirmed) this.position = [fields.x, fields.y, fields.z];
  }

  #idOf(name) {
    const packets = this.data.protocol[this.client.state].toClient.types.packet;
    const ids = packets[1][0].type[1].mappings;
    return Object.keys(ids).find((id) => ids[id] === name);
  }

  has(name) {
    return this.#idOf(name) !== undefined;
  }

  since(release) {
    return this.data.version[">="](release);
  }

  send(name, fields = {}) {
    this.client.write(name, fields);
  }

  sendRaw(name, hex) {
    this.client.writeRaw(
      Buffer.concat([Buffer.of(Number(this.#idOf(name))), Buffer.from(hex, "hex")]),
    );
  }

  // Takes the oldest such packet, which may have come already.
  async expect(name) {
    const miss = () => this.breach(`no ${name}`);
    const timer = setTimeout(miss, PATIENCE_MS);
    for (;;) {
      const index = this.#received.findIndex((packet) => packet.name === name);
      if (index >= 0) {
        clearTimeout(timer);
        if (name === this.unheard) return new Promise(miss);
        return this.#received.splice(index, 1)[0].fields;
      }
      await new Promise((resolve) => this.#waiters.push(resolve));
    }
  }

  // Takes the next such packet, and none that has come already.
  expectNew(name) {
    this.#received = this.#received.filter((packet) => packet.name !== name);
    return this.expect(name);
  }

  text(component) {
    const isNbt = this.since("1.20.3") && this.client.state !== "login";
    return isNbt ? toNbt(component) : JSON.stringify(component);
  }

  kick(component) {
    this.send(this.client.state === "play" ? "kick_disconnect" : "disconnect", {
      reason: this.text(component),
    });
    this.client.serializer.end();
  }

  breach(what) {
    if (this.client.serializer.writable) this.kick({ text: `breach: ${what}` });
  }

  tell(text) {
    const content = this.text({ text });
    if (this.since("1.19")) this.send("system_chat", { content, isActionBar: false });
    else this.send("chat", { message: content, position: 1, sender: NOBODY });
  }

  #registryId(registry, name) {
    const codec = this.data.loginPacket.dimensionCodec;
    if (this.since("1.20.5")) {
      return codec[`minecraft:${registry}`].entries.findIndex(
        ({ key }) => key === `minecraft:${name}`,
      );
    }
    const entries = codec.value[`minecraft:${registry}`].value.value.value.value;
    return entries.find((entry) => entry.name.value === `minecraft:${name}`).id.value;
  }

  chatType(name) {
    const id = this.#registryId("chat_type", name);
    return this.since("1.21") ? { chatType: id } : id;
  }

  relay(sender, senderUuid, plainMessage, signature) {
    if (!this.since("1.19")) {
      const line = { translate: "chat.type.text", with: [sender, plainMessage] };
      return this.send("chat", { message: this.text(line), position: 0, sender: senderUuid });
    }
    this.send("player_chat", {
      globalIndex: 0,
      senderUuid,
      index: 0,
      signature,
      plainMessage,
      timestamp: 0n,
      salt: 0n,
      previousMessages: [],
      filterType: 0,
      type: this.chatType("chat"),
      networkName: this.text({ text: sender }),
    });
  }

  async cookie(key) {
    this.send("cookie_request", { cookie: key });
    return (await this.expect("cookie_response")).value;
  }

  teleport([x, y, z], { relative = false } = {}) {
    const flags = this.since("1.20.5") ? { x: relative, y: relative, z: relative } : relative * 7;
    const teleportId = ++this.teleportId;
    this.send("position", { teleportId, x, y, z, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags });
  }

  // As with a proxy, what is asked of the old server during a switch gets no answer.
  answerBarriers() {
    const answer = (name, fields) => this.isLeaving || this.send(name, fields);
    this.client.on("ping_request", ({ id }) => answer("ping_response", { id }));
    this.client.on("client_command", ({ actionId, payload }) => {
      if ((actionId ?? payload) === "request_stats") answer("statistics", { entries: [] });
    });
  }

  async #encrypt() {
    const { publicKey, privateKey } = crypto.generateKeyPairSync("rsa", { modulusLength: 1024 });
    const token = crypto.randomBytes(4);
    this.send("encryption_begin", {
      serverId: "",
      publicKey: publicKey.export({ type: "spki", format: "der" }),
      verifyToken: token,
      shouldAuthenticate: false,
    });
    const { sharedSecret, verifyToken } = await this.expect("encryption_begin");
    assert.deepEqual(unseal(privateKey, verifyToken), token);
    this.client.setEncryption(unseal(privateKey, sharedSecret));
  }

  async logIn() {
    const { client } = this;
    if (this.encrypts) await this.#encrypt();
    if (this.has("login_plugin_request")) {
      this.send("login_plugin_request", {
        messageId: 7,
        channel: "test:secret",
        data: Buffer.of(1),
      });
      const response = await this.expect("login_plugin_response");
      assert(response.messageId === 7 && !response.data, "an unknown channel was not declined");
    }

    this.send("compress", { threshold: 32 });
    client.compressionThreshold = 32;
    client.uuid = "00000000-0000-0000-0000-0000000000b0";
    this.send("success", { uuid: client.uuid, username: client.username, properties: [] });
    if (this.since("1.20.2")) await this.expect("login_acknowledged");
    else client.state = "play";
  }

  async #offerPack() {
    const offer = this.has("add_resource_pack") ? "add_resource_pack" : "resource_pack_send";
    this.send(offer, { uuid: PACK_UUID, url: "unused", hash: "c0ffee", forced: true });
    for (let answer; answer?.result !== PACK_LOADED; ) {
      answer = await this.expect("resource_pack_receive");
      assert.equal(answer.uuid ?? PACK_UUID, PACK_UUID);
      assert.equal(answer.hash ?? "c0ffee", "c0ffee");
      if (answer.result === PACK_DECLINED) {
        this.kick({ translate: "multiplayer.requiredTexturePrompt.disconnect" });
      }
    }
  }

  async #checkManners() {
    const keepAliveId = this.since("1.12.2") ? [-5, 9] : -59;
    this.send("keep_alive", { keepAliveId });
    const echo = (await this.expect("keep_alive")).keepAliveId;
    assert.deepEqual(Array.isArray(echo) ? [...echo] : echo, keepAliveId);
    if (this.has("ping")) {
      this.send("ping", { id: -77 });
      assert.equal((await this.expect("pong")).id, -77);
    }
    await this.#offerPack();
    if (this.has("cookie_request")) assert.equal(await this.cookie("test:unset"), undefined);
  }

  // Like the game, it leaves out the entries of a pack that the client knows.
  async #sendRegistries() {
    const codec = this.data.loginPacket.dimensionCodec;
    if (!this.has("select_known_packs")) return this.send("registry_data", { codec });
    const core = { namespace: "minecraft", id: "core", version: this.release };
    const features = { features: ["minecraft:vanilla"] };
    if (this.features === "first") this.send("feature_flags", features);
    this.send("select_known_packs", {
      packs: [{ namespace: "test", id: "extra", version: "1" }, core],
    });
    if (this.features === "last") {
      // Minestom can lose an answer that comes before this point.
      this.send("ping", { id: 1 });
      await this.expect("pong");
      this.#received = this.#received.filter((packet) => packet.name !== "select_known_packs");
      this.send("feature_flags", features);
    }
    assert.deepEqual((await this.expect("select_known_packs")).packs, [core]);
    for (const { id, entries } of Object.values(codec)) {
      this.send("registry_data", { id, entries: entries.map(({ key }) => ({ key })) });
    }
  }

  async #ask() {
    const button = (label, type) => ({
      label,
      action: { type, id: "test:agree", command: "quit" },
    });
    const choice = { yes: button("Agree", "custom"), no: button("Quit", "run_command") };
    const dialog = toNbt({ type: "minecraft:confirmation", title: "Rules", ...choice });
    this.send("show_dialog", { dialog });
    assert.equal((await this.expect("custom_click_action")).id, "test:agree");
  }

  async #configure() {
    await this.#checkManners();
    await this.#sendRegistries();
    if (this.has("code_of_conduct")) {
      this.send("code_of_conduct", { contents: "Be kind" });
      await this.expect("accept_code_of_conduct");
    }
    if (this.asks) await this.#ask();
    this.send("finish_configuration");
    await this.expect("finish_configuration");
  }

  // Stone, with its top at y = 0; or at 64 where worlds begin at 0.
  get floor() {
    return this.since("1.18") ? 0 : 64;
  }

  #sendChunk(x, z) {
    const chunk = new (loadChunk(this.release))({ minY: -64, worldHeight: 384 });
    for (let i = 0; i < 256; i++) {
      chunk.setBlockStateId(
        new Vec3(i & 15, this.floor - 1, i >> 4),
        this.data.blocksByName.stone.defaultState,
      );
    }
    const sections = this.since("1.18")
      ? { trustEdges: true, ...chunk.dumpLight() }
      : { groundUp: true, bitMap: chunk.getMask(), biomes: chunk.dumpBiomes?.() };
    this.send("map_chunk", {
      x,
      z,
      heightmaps: this.since("1.21.5") ? [] : { type: "compound", name: "", value: {} },
      chunkData: chunk.dump(),
      blockEntities: [],
      ...sections,
    });
  }

  // The fields of `login`, and those of `respawn`.
  #describeWorld(name) {
    const login = { ...OLD_LOGIN, ...this.data.loginPacket };
    const world = { ...login, viewDistance: 0, worldName: name };
    if (login.worldState) {
      const dimension = this.#registryId("dimension_type", "overworld");
      world.worldState = { ...login.worldState, name, dimension };
    }
    const dimension = login.worldType ?? login.dimension;
    return { ...world, dimension, gamemode: 0, previousGamemode: 0, copyMetadata: 0 };
  }

  async #placePlayer() {
    this.teleport([8.5, this.floor, 8.5]);
    if (this.since("1.9")) await this.expect("teleport_confirm");
    await this.expect("position_look");
    if (this.has("chunk_batch_start")) {
      this.send("chunk_batch_start");
      this.send("chunk_batch_finished", { batchSize: 0 });
      assert((await this.expect("chunk_batch_received")).chunksPerTick > 0);
    }
    this.#sendChunk(0, 1);
    this.#sendChunk(0, 0);
    if (this.since("1.21.4")) await this.expect("player_loaded");
    if (this.since("1.21.2")) await this.expect("tick_end");
  }

  async enterWorld(name = "minecraft:overworld") {
    if (this.client.state === "configuration") await this.#configure();
    const world = this.#describeWorld(name);
    this.entityId = world.entityId;
    this.send("login", world);
    await this.#checkManners();
    if (!this.settings) {
      this.settings = await this.expect("settings");
      const { channel } = await this.expect("custom_payload");
      assert.equal(channel, this.since("1.13") ? "minecraft:brand" : "MC|Brand");
    }
    await this.#placePlayer();
  }

  async respawn() {
    this.send("respawn", this.#describeWorld("minecraft:overworld"));
    this.send("update_health", { health: 20, food: 20, foodSaturation: 5 });
    await this.#placePlayer();
  }
}

async function greet(session, version, join) {
  const { nextState } = await session.expect("set_protocol");
  if (nextState === 1) {
    await session.expect("ping_start");
    return session.send("server_info", { response: JSON.stringify({ version }) });
  }
  const { username, playerUUID } = await session.expect("login_start");
  session.client.username = username;
  session.claimedUuid = playerUUID;
  session.isTransfer = nextState === 3;
  await join(session);
}

// Gives a free loopback port, on which `join` gets each session that has asked to log in.
function listen(release, join, claimedVersion) {
  const version = { name: `Strict ${release}`, protocol: minecraftData(release).version.version };
  const server = new Server(release);
  server.on("connection", (client) => {
    const session = new Session(client, release);
    greet(session, claimedVersion ?? version, join).catch((error) => session.breach(error.message));
  });
  server.listen(0, "127.0.0.1");
  return new Promise((resolve) =>
    server.on("listening", () => resolve(server.socketServer.address().port)),
  );
}

module.exports = { Session, listen };
