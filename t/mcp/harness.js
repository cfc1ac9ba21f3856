// Loads the plugin into DeepSeek Harness's own tool registry. Each line of input is a call.
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");

const [plugin, binary, cwd] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(require.resolve(name)));
const say = (message) => console.log(JSON.stringify(message));

async function main() {
  const { Context } = await load("@deepseek-ai/cordis");
  const ctx = new Context();
  await ctx.plugin((await load("@deepseek-ai/dsh-system-prompt")).default);
  await ctx.plugin((await load("@deepseek-ai/dsh-tools")).default);
  await ctx.plugin(await load(plugin), { binary });
  say(ctx.tools.schemas().map((tool) => tool.name));
  const agent = { session: { header: { cwd } } };
  let running;
  for await (const line of createInterface({ input: process.stdin })) {
    if (line === "cancel") {
      running.abort();
    } else {
      running = new AbortController();
      const call = { callId: "1", agent, signal: running.signal, ...JSON.parse(line) };
      ctx.tools.execute(call).then(({ isError, content }) => say({ isError, ...content[0] }));
    }
  }
}

main();
