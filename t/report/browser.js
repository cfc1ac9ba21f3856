// One headless Chromium, driven from _browser.lua. Each line of input is the JSON text of an async
// function's body, which sees `page` and `open`; each gets one line of JSON in return.
const { chromium } = require("playwright-core");
const { execFileSync } = require("node:child_process");
const readline = require("node:readline");

const AsyncFunction = (async () => {}).constructor;
const PATIENCE_MS = 30000;

async function main() {
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const context = await browser.newContext();
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  let complaints = [];
  let origin;
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(origin) && !/^(data|blob):/.test(url)) complaints.push(`fetched ${url}`);
  });

  async function open(url, { width = 1280, height = 800, colorScheme = "light" } = {}) {
    await page.goto("about:blank");
    origin = new URL(url).href.split("#")[0];
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await page.goto(url);
    await page.waitForSelector("h1");
  }

  console.log("ready");
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const outcome = await new AsyncFunction("page", "open", JSON.parse(line))(page, open).then(
      (value) => ({ value }),
      (error) => ({ error: error.message }),
    );
    console.log(`answer ${JSON.stringify({ ...outcome, complaints })}`);
    complaints = [];
  }
  await browser.close();
}

main();
