// One client of strict.js. Each step waits for the replies that the game would wait for, so a
// client that omits one never gets in, and one that sends something malformed is kicked.
const assert = require("node:assert");
const minecraftData = require("minecraft-data");
const loadChunk = require("prismarine-chunk");

const PACK_UUID = "12345678-1234-1234-1234-123456789abc";
const PACK_LOADED = 0;
const SPAWN = [8.5, 0, 8.5];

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

class Session {
  features = "first"; // when the feature flags are sent, beside the known packs
  #received = [];
  #waiters = [];
  #teleportId = 0;
  #confirmedTeleportId = 0;

  constructor(client, release) {
    this.client = client;
    this.release = release;
    this.data = minecraftData(release);
    client.on("error", (error) => this.kick({ text: `breach: ${error.message}` }));
    client.on("packet", (fields, { name, size }, _, whole) => {
      if (size !== whole.length) this.kick({ text: `breach: ${name} is too long` });
      if (name in NEXT_STATE) client.state = NEXT_STATE[name](fields);
      this.#watchMovement(name, fields);
      this.#received.push({ name, fields });
      for (const wake of this.#waiters.splice(0)) wake();
    });
  }

  #watchMovement(name, fields) {
    if (name === "teleport_confirm") this.#confirmedTeleportId = fields.teleportId;
    const isConfirmed = this.#confirmedTeleportId === this.#teleportId;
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
    for (;;) {
      const index = this.#received.findIndex((packet) => packet.name === name);
      if (index >= 0) return this.#received.splice(index, 1)[0].fields;
      await new Promise((resolve) => this.#waiters.push(resolve));
    }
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

  tell(text) {
    this.send("system_chat", { content: this.text({ text }), isActionBar: false });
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
    const teleportId = ++this.#teleportId;
    this.send("position", { teleportId, x, y, z, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags });
  }

  async logIn() {
    const { client } = this;
    this.send("login_plugin_request", { messageId: 7, channel: "test:secret", data: Buffer.of(1) });
    const response = await this.expect("login_plugin_response");
    assert(response.messageId === 7 && !response.data, "an unknown channel was not declined");

    this.send("compress", { threshold: 32 });
    client.compressionThreshold = 32;
    client.uuid = "00000000-0000-0000-0000-0000000000b0";
    this.send("success", { uuid: client.uuid, username: client.username, properties: [] });
    if (this.since("1.20.2")) await this.expect("login_acknowledged");
    else client.state = "play";
  }

  async #checkManners() {
    this.send("keep_alive", { keepAliveId: [-5, 9] });
    assert.deepEqual([...(await this.expect("keep_alive")).keepAliveId], [-5, 9]);
    this.send("ping", { id: -77 });
    assert.equal((await this.expect("pong")).id, -77);

    const offer = this.has("add_resource_pack") ? "add_resource_pack" : "resource_pack_send";
    this.send(offer, { uuid: PACK_UUID, url: "unused", hash: "", forced: true });
    for (let answer; answer?.result !== PACK_LOADED; ) {
      answer = await this.expect("resource_pack_receive");
      assert.equal(answer.uuid ?? PACK_UUID, PACK_UUID);
    }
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

  async #configure() {
    await this.#checkManners();
    await this.#sendRegistries();
    if (this.has("code_of_conduct")) {
      this.send("code_of_conduct", { contents: "Be kind" });
      await this.expect("accept_code_of_conduct");
    }
    this.send("finish_configuration");
    await this.expect("finish_configuration");
  }

  // Stone, with its top at y = 0.
  #sendChunk(x, z) {
    const chunk = new (loadChunk(this.release))({ minY: -64, worldHeight: 384 });
    for (let i = 0; i < 256; i++) {
      chunk.setBlockStateId(
        { x: i & 15, y: -1, z: i >> 4 },
        this.data.blocksByName.stone.defaultState,
      );
    }
    this.send("map_chunk", {
      x,
      z,
      heightmaps: this.since("1.21.5") ? [] : { type: "compound", name: "", value: {} },
      chunkData: chunk.dump(),
      blockEntities: [],
      ...chunk.dumpLight(),
    });
  }

  async enterWorld(name = "minecraft:overworld") {
    if (this.client.state === "configuration") await this.#configure();
    const login = this.data.loginPacket;
    const dimension = this.#registryId("dimension_type", "overworld");
    const worldState = { ...login.worldState, name, dimension };
    this.send("login", { ...login, viewDistance: 0, worldName: name, worldState });
    await this.#checkManners();
    if (!this.settings) this.settings = await this.expect("settings");

    this.teleport(SPAWN);
    await this.expect("teleport_confirm");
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
}

module.exports = { Session };
