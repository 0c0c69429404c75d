// Reports the next of the given values as each named metric: emit.mjs NAME=1,2,3 ...
import { appendFileSync, readFileSync } from "node:fs";

appendFileSync("runs", ".");
const run = readFileSync("runs").length - 1;
const metrics = process.argv
  .slice(2)
  .map((argument) => argument.split("="))
  .map(([name, list]) => [name, JSON.parse(`[${list}]`)]);
console.log(
  JSON.stringify({ metrics: Object.fromEntries(metrics.map(([name, values]) => [name, values[run % values.length]])) }),
);
