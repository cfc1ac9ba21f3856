// node mineflayer.js HOST:PORT COUNT SECONDS: that many players join, 20 each second, say a line,
// hear it, stand for that long and quit.
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const mineflayer = require("mineflayer");

const [address, count, seconds] = process.argv.slice(2);
const [host, port] = address.split(":");

async function join(index) {
  await sleep(index * 50);
  const username = `Theirs${index + 1}`;
  const bot = mineflayer.createBot({ host, port: Number(port), username, viewDistance: 8 });
  bot.on("kicked", (reason) => {
    throw new Error(`${username} was kicked: ${JSON.stringify(reason)}`);
  });
  await once(bot, "spawn");
  return bot;
}

function greet(bot) {
  const line = `hello from ${bot.username}!`;
  bot.chat(line);
  return new Promise((resolve) => bot.on("messagestr", (text) => text.includes(line) && resolve()));
}

function quit(bot) {
  bot.quit();
  return once(bot, "end");
}

async function main() {
  const bots = await Promise.all(Array.from({ length: Number(count) }, (_, index) => join(index)));
  await Promise.all(bots.map(greet));
  await sleep(seconds * 1000);
  await Promise.all(bots.map(quit));
  process.exit(0);
}

main();
