// Runs mtgoncurve's simulator: node landlord.mjs PACKAGE_FOLDER INPUT_JSON ROUNDS
// Prints its last output, with the CPU seconds of its quickest round.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [folder, input, rounds] = process.argv.slice(2);

// The package is built for a bundler, which would tie its two halves together like this.
globalThis.require = createRequire(import.meta.url);
globalThis.wasm = {};
const source = readFileSync(`${folder}/landlord.js`, "utf8").replace(/^import \* as wasm .*/, "");
const landlord = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const binary = readFileSync(`${folder}/landlord_bg.wasm`);
globalThis.wasm = (await WebAssembly.instantiate(binary, { "./landlord.js": landlord })).instance.exports;

let output;
let seconds = Infinity;
for (let round = 0; round < Number(rounds); round++) {
  const start = process.cpuUsage();
  output = landlord.mtgoncurve_run(JSON.parse(input));
  const { user, system } = process.cpuUsage(start);
  seconds = Math.min(seconds, (user + system) / 1e6);
}
console.log(JSON.stringify({ seconds, output }));
