// The ops of Be.D.D.'s server build. Stand-in clients join over lines of JSON, not as Bedrock does.
const net = require("net");
const readline = require("readline");

module.exports = (game) => {
  const players = new Map();
  const blocks = new Map();
  const began = Date.now();
  const said = (success, line) => ({ success, successCount: success ? 1 : 0, output: [line] });
  const tell = (name, news) => players.get(name).write(`${JSON.stringify(news)}\n`);
  const onPlayer =
    (act) =>
    (name, ...rest) =>
      players.has(name) ? act(name, ...rest) : said(false, "No targets matched selector");
  const place = (words) => words.map(Number).map(Math.floor).join(" ");

  const commands = {
    say: () => ({ success: true, successCount: 1, output: [] }),
    list: () => said(true, `There are ${players.size}/10 players online:`),
    op: onPlayer((name) => said(true, `Opped: ${name}`)),
    deop: onPlayer((name) => said(true, `De-opped: ${name}`)),
    kill: onPlayer((name) => said(true, `Killed ${name}`)),
    kick: onPlayer((name) => {
      players.get(name).end();
      return said(true, `Kicked ${name} from the game`);
    }),
    tp: onPlayer((name, ...to) => {
      tell(name, { to: to.map(Number) });
      return said(true, `Teleported ${name} to ${to.join(", ")}`);
    }),
    setblock(x, y, z, block) {
      const at = place([x, y, z]);
      if ((blocks.get(at) ?? "air") === block) return said(false, "The block couldn't be placed");
      blocks.set(at, block);
      return said(true, "Block placed");
    },
    execute(_if, _block, x, y, z, block) {
      const holds = (blocks.get(place([x, y, z])) ?? "air") === block;
      return said(holds, holds ? "Test passed" : "Test failed");
    },
    stop() {
      setTimeout(game.exit, 20);
      return said(true, "Stopping the server");
    },
  };

  function run(line) {
    game.log(`command ${line}`);
    const words = line.replace(/^\//, "").match(/"[^"]*"|\S+/g);
    const [verb, ...rest] = words.map((word) => word.replaceAll('"', ""));
    if (!Object.hasOwn(commands, verb)) {
      return said(false, `§cUnknown command: ${verb}. Please check that the command exists.`);
    }
    return commands[verb](...rest);
  }

  const door = net.createServer((socket) => {
    let name;
    const lines = readline.createInterface({ input: socket });
    lines.on("error", () => {});
    lines.on("line", (line) => {
      const news = JSON.parse(line);
      if (news.name) players.set((name = news.name), socket);
      else if (news.chat.startsWith("/")) run(news.chat);
      else game.log(`<${name}> ${news.chat}`);
    });
    socket.on("close", () => players.delete(name));
  });
  door.listen(game.port, "127.0.0.1");

  const ops = {
    command: ({ command }) =>
      typeof command === "string" ? run(command) : game.fail("bad_args", "command: a string"),
    server: () => ({
      tick: Math.floor((Date.now() - began) / 50),
      tps: 20,
      paused: false,
      port: door.address().port,
      players: [...players.keys()].map((name) => ({ name, xuid: "" })),
    }),
  };
  return { ops };
};
