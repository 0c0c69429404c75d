// Runs framegate and its peers side by side, alternating, and prints each ratio with its spread.
// usage: node tests/bench/peers.mjs [--rounds=N] [SECTION...]   (the sections are the files in sections/)
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";

const words = process.argv.slice(2);
const rounds = Number(words.find((word) => word.startsWith("--rounds="))?.split("=")[1]) || undefined;
const names = readdirSync(new URL("sections", import.meta.url)).map((file) => file.replace(".mjs", ""));
const wanted = words.filter((word) => !word.startsWith("--"));
if (wanted.some((name) => !names.includes(name))) throw new Error(`the sections are: ${names.join(", ")}`);

console.log(`${cpus().length} x ${cpus()[0].model}; each figure is a median, with its range over the rounds`);
for (const name of wanted.length ? wanted : names) {
  const section = await import(`./sections/${name}.mjs`);
  if (section.optIn && !wanted.length) continue;
  const scratch = mkdtempSync(join(tmpdir(), "fg-bench-"));
  console.log(`\n## ${name}`);
  await section.default({ scratch, rounds }).finally(() => rmSync(scratch, { recursive: true, force: true }));
}
