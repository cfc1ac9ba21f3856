// The packets that the game's own server sent, from the package minecraft-packets, and what
// minecraft-protocol and prismarine-chunk make of them.
//
// Usage: node captures.js VERSION...; it prints "READY PORT..." in the same order, each a server
// that sends the captured chunks. A line "FOLDER" on standard input writes FOLDER/VERSION.json.
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const minecraftData = require("minecraft-data");
const { createDeserializer } = require("minecraft-protocol");
const loadChunk = require("prismarine-chunk");
const { Vec3 } = require("vec3");
const { listen } = require("./strict-session.js");

const DATA = path.join(
  path.dirname(require.resolve("minecraft-packets")),
  "minecraft-packets/data",
);

function capturesOf(release) {
  const folder = path.join(DATA, "pc", release, "from-server");
  const parser = createDeserializer({ state: "play", version: release, isServer: false });
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".raw"));
  return files.sort().map((file) => {
    const bytes = fs.readFileSync(path.join(folder, file));
    return { file, bytes, ...parser.parsePacketBuffer(bytes).data };
  });
}

function untag({ type, value }) {
  if (type === "list") return value.value.map((item) => untag({ type: value.type, value: item }));
  if (type !== "compound") return value;
  return Object.fromEntries(Object.entries(value).map(([key, tag]) => [key, untag(tag)]));
}

// Without the wrappers that only JavaScript needs. JSON.stringify cannot write 64-bit numbers.
function toJson(value) {
  if (value === undefined || value === null) return "null";
  if (Buffer.isBuffer(value)) return toJson({ hex: value.toString("hex") });
  if (typeof value.valueOf() === "bigint") return String(value.valueOf());
  if (typeof value === "number" && Math.abs(value) > 2 ** 53) return value.toExponential();
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value.skyLight)) {
    const light = (name) => ({ [name]: value[name].map((levels) => Buffer.from(levels)) });
    value = { ...value, ...light("skyLight"), ...light("blockLight") };
  }
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  if (value.type === "compound" && "name" in value) return toJson(untag(value));
  const fields = Object.entries(value).filter(
    ([key, item]) => key !== "_value" && item !== undefined,
  );
  return `{${fields.map(([key, item]) => `${JSON.stringify(key)}:${toJson(item)}`)}}`;
}

// 1.8 sends most of its chunks several to a packet.
function columnsIn({ name, params }) {
  if (name === "map_chunk") return params.bitMap === 0 ? [] : [params];
  if (name !== "map_chunk_bulk") return [];
  let offset = 0;
  return params.meta.map((column) => {
    const sections = column.bitMap.toString(2).replaceAll("0", "").length;
    const size = sections * (params.skyLightSent ? 12288 : 10240) + 256;
    return { ...column, chunkData: params.data.subarray(offset, (offset += size)) };
  });
}

const TALL_PLANT = 175;
const UPPER_HALF = 8;

// The upper half of a tall plant does not say which plant it is: the game asks the lower one.
function legacyName(chunk, at) {
  const [type, data] = [chunk.getBlockType(at), chunk.getBlockData(at)];
  if (type === TALL_PLANT && data >= UPPER_HALF) return legacyName(chunk, at.offset(0, -1, 0));
  return minecraftData.legacy.pc.blocks[`${type}:${data}`].split("[")[0];
}

// Its blocks from the bottom up, as runs of [count, state]. A numbered block goes by its name.
function describeColumn(release, { x, z, chunkData, bitMap }) {
  const { version } = minecraftData(release);
  const [minY, worldHeight] = version[">="]("1.18") ? [-64, 384] : [0, 256];
  const chunk = new (loadChunk(release))({ minY, worldHeight });
  chunk.load(chunkData, bitMap, true, true);
  const runs = [];
  for (let i = 0; i < worldHeight * 256; i++) {
    const at = new Vec3(i & 15, minY + (i >> 8), (i >> 4) & 15);
    const block = version[">="]("1.13") ? chunk.getBlockStateId(at) : legacyName(chunk, at);
    if (runs.at(-1)?.[1] === block) runs.at(-1)[0]++;
    else runs.push([1, block]);
  }
  return { x, z, minY, runs };
}

function describe(release) {
  const captures = capturesOf(release);
  const columns = new Map(captures.flatMap(columnsIn).map((c) => [`${c.x} ${c.z}`, c]));
  const sample = [...columns.values()].slice(0, process.env.MCRUN_SOAK ? Infinity : 2);
  return toJson({
    packets: captures,
    chunks: sample.map((column) => describeColumn(release, column)),
  });
}

async function play(session) {
  await session.logIn();
  session.answerBarriers();
  await session.enterWorld();
  for (const capture of capturesOf(session.release)) {
    if (columnsIn(capture).length > 0) session.client.writeRaw(capture.bytes);
  }
  session.tell("all sent");
}

const releases = process.argv.slice(2);
readline.createInterface(process.stdin).on("line", (folder) => {
  for (const release of releases) fs.writeFileSync(`${folder}/${release}.json`, describe(release));
  console.log("written");
});
Promise.all(releases.map((release) => listen(release, play))).then((ports) =>
  console.log("READY", ...ports),
);
