// Prints the values that mojangson reads from each text in a JSON list.
const mojangson = require("mojangson");

const texts = JSON.parse(require("node:fs").readFileSync(process.argv[2], "utf8"));
console.log(JSON.stringify(texts.map((text) => mojangson.simplify(mojangson.parse(text)))));
