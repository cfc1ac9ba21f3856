// Talks to the stand-in with rcon-client, which knows nothing of mcrun, and prints what it got.
const { Rcon } = require("rcon-client");

async function main() {
  const server = { host: "127.0.0.1", port: Number(process.argv[2]), timeout: 30000 };
  const rcon = await Rcon.connect({ ...server, password: process.env.RCON_PASSWORD });
  const seen = {
    list: await rcon.send("list"),
    wide: await rcon.send("repeat 2 门é"),
    longest: (await rcon.send("repeat 1 ".padEnd(1446, "x"))).length,
    // It takes the first packet for the whole reply.
    firstPiece: (await rcon.send("repeat 5000 x")).length,
  };
  const ended = new Promise((resolve) => rcon.once("end", () => resolve(true)));
  rcon.on("error", () => {});
  rcon.send("repeat 1 ".padEnd(1447, "x")).catch(() => {});
  seen.hangsUpPastTheLimit = await ended;
  seen.refusal = await Rcon.connect({ ...server, password: "wrong" }).catch((e) => e.message);
  console.log(JSON.stringify(seen));
}

main().then(() => process.exit(0));
