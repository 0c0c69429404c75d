// Prints the complexity and maintainability of each C function, and the duplicated lines of each C file.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const FOLDERS = ["driver", "capture"];
const TOKEN = /\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w.]+|->|[-+*/%&|^!=<>]+|\S/g;
const names = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
).filter((name) => name.endsWith(".c"));

/** Oman and Hagemeister's index in three terms, on its own scale, which ends at 171. */
function maintainability(lines, complexity) {
  const tokens = lines
    .join("\n")
    .match(TOKEN)
    .filter((token) => !token.startsWith("/*"));
  const volume = tokens.length * Math.log2(new Set(tokens).size);
  return Math.max(0, 171 - 5.2 * Math.log(volume) - 0.23 * complexity - 16.2 * Math.log(lines.length));
}

function functionsOf(name) {
  // pmccabe does not expand macros, and would miss these loops. It also takes `class` for C++.
  const input = readFileSync(name, "utf8")
    .replace(/\b(FOR_EACH|cJSON_ArrayForEach)\b/g, "while")
    .replace(/\bclass\b/g, "class_");
  const rows = execFileSync("pmccabe", { input, encoding: "utf8" }).split("\n").filter(Boolean);
  return rows.map((row) => {
    const [, complexity, , first, length] = row.split("\t").map(Number);
    const lines = input.split("\n").slice(first - 1, first - 1 + length);
    return {
      name: `${name}: ${row.split(": ").at(-1)}`,
      complexity,
      maintainability: maintainability(lines, complexity),
    };
  });
}

function duplicatedLines() {
  const output = mkdtempSync(join(tmpdir(), "fg-jscpd-"));
  execFileSync("tests/score/node_modules/.bin/jscpd", [
    "--format",
    "c",
    "--reporters",
    "json",
    "--absolute",
    "--output",
    output,
    ...FOLDERS,
  ]);
  const { duplicates } = JSON.parse(readFileSync(join(output, "jscpd-report.json"), "utf8"));
  rmSync(output, { recursive: true });
  const lines = new Map(names.map((name) => [resolve(name), new Set()]));
  for (const { name, start, end } of duplicates.flatMap(({ firstFile, secondFile }) => [firstFile, secondFile]))
    for (let line = start; line <= end; line++) lines.get(name)?.add(line);
  return lines;
}

const duplicated = duplicatedLines();
const files = names.map((name) => ({
  name,
  lines: readFileSync(name, "utf8").split("\n").length - 1,
  duplicatedLines: duplicated.get(resolve(name)).size,
}));
console.log(JSON.stringify({ functions: names.flatMap(functionsOf), files }));
