// Reads { name: [source, source] } and prints the names whose two sources are different programs.
const { parse } = require("acorn");

const PLACES = ["start", "end"];
const program = (source) =>
  JSON.stringify(parse(source, { ecmaVersion: "latest", sourceType: "module" }), (key, value) =>
    PLACES.includes(key) ? undefined : value,
  );

const pairs = Object.entries(JSON.parse(require("node:fs").readFileSync(0, "utf-8")));
console.log(JSON.stringify(pairs.filter(([, [one, other]]) => program(one) !== program(other)).map(([name]) => name)));
