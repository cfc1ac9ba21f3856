// node listen.js HOST:PORT VERSION LINES: one player asks replay.js for that many lines of chat,
// and hears them to the end.
const mineflayer = require("mineflayer");

const [address, version, lines] = process.argv.slice(2);
const [host, port] = address.split(":");

const bot = mineflayer.createBot({ host, port: Number(port), version, username: "Listener" });
bot.once("spawn", () => bot.chat(`flood ${lines}`));
bot.on("messagestr", (text) => text === "the end" && process.exit(0));
bot.on("end", (reason) => {
  throw new Error(`the connection ended: ${reason}`);
});
