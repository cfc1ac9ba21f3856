// node pixelmatch.js EXPECTED ACTUAL ROUNDS THRESHOLD...
// Prints, as JSON, how many pixels pixelmatch finds to differ, and its median times.
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { PNG } = require("pngjs");

const [expected, actual, rounds, ...thresholds] = process.argv.slice(2);

function medianMs(work) {
  const times = Array.from({ length: Number(rounds) }, () => {
    const began = performance.now();
    work();
    return performance.now() - began;
  });
  return times.sort((a, b) => a - b)[times.length >> 1];
}

import(pathToFileURL(require.resolve("pixelmatch"))).then(({ default: pixelmatch }) => {
  const files = [expected, actual].map((path) => readFileSync(path));
  const decode = () => files.map((file) => PNG.sync.read(file));
  const count = ([a, b], threshold) =>
    pixelmatch(a.data, b.data, null, a.width, a.height, { threshold: Number(threshold) });
  const pictures = decode();
  const result = {
    counts: thresholds.map((threshold) => count(pictures, threshold)),
    compare: medianMs(() => count(pictures, thresholds[0])),
    whole: medianMs(() => count(decode(), thresholds[0])),
  };
  console.log(JSON.stringify(result));
});
