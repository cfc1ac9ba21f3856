// node mineflayer.js HOST:PORT VERSION: what scenarios/roundtrip.lua does, with its default settings.
const assert = require("node:assert");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const mineflayer = require("mineflayer");

const STILL_MS = 150;
const [address, version] = process.argv.slice(2);
const [host, port] = address.split(":");
const bot = mineflayer.createBot({
  host,
  port: +port,
  version,
  username: "Theirs",
  viewDistance: 8,
});

bot.on("kicked", (reason) => {
  throw new Error(`kicked: ${JSON.stringify(reason)}`);
});
// It would go on sending movement, which a proxy kicks it for.
bot._client.on("start_configuration", () => (bot.physicsEnabled = false));
bot.on("forcedMove", () => (bot.physicsEnabled = true));

async function until(condition) {
  while (!condition()) await sleep(5);
}

async function server() {
  const pattern = /^You are currently connected to (.+)\./;
  bot.chat("/server");
  return (await bot.awaitMessage(pattern)).match(pattern)[1];
}

// Nothing tells of a switch but the new world's packets.
async function travel(command) {
  const placed = new Promise((resolve) =>
    bot._client.once("login", () => bot.once("forcedMove", resolve)),
  );
  bot.chat(command);
  await placed;
  await until(() => bot.blockAt(bot.entity.position));
  return server();
}

async function rest(isThere) {
  let place, since;
  await until(() => {
    if (!place?.equals(bot.entity.position)) {
      [place, since] = [bot.entity.position.clone(), Date.now()];
    }
    return isThere(place) && Date.now() - since >= STILL_MS;
  });
  return { place, since };
}

async function main() {
  await once(bot, "spawn");
  const lobby = await server();
  assert.equal(await travel("/server backend-a"), "backend-a");
  const doorstep = (await rest(() => true)).place;
  assert.equal(await travel("/server backend-b"), "backend-b");
  assert.equal(await travel(`/server ${lobby}`), lobby);

  const began = Date.now();
  assert.equal(await travel("/rtp"), "backend-a");
  const { place, since } = await rest((here) => here.xzDistanceTo(doorstep) >= 32);
  assert(Math.abs(place.x) <= 500 && Math.abs(place.z) <= 500 && place.y >= 62);
  assert(since - began < 5000);
  console.log(JSON.stringify({ status: "PASS", teleportLatencyMs: since - began }));
  bot.quit();
  await once(bot, "end");
  process.exit(0);
}

setTimeout(() => assert.fail("it has taken 30 s"), 30000);
main();
