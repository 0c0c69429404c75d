// Prints the complexity and maintainability of each C function, and the duplicated lines of each C file.
import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

process.chdir(join(import.meta.dirname, "../.."));
const FOLDERS = ["driver", "capture"];
const TOKEN = /\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w.]+|&&|\|\||[-+<>]{2}|[-+*/%&|^!=<>]=|\S/g;
const DECISIONS = ["if", "for", "while", "case", "?", "&&", "||", "FOR_EACH", "cJSON_ArrayForEach"];
const names = globSync(FOLDERS.map((folder) => `${folder}/**/*.c`)).sort();

/**
 * McCabe's complexity, in which && and || are decisions too, and Oman and Hagemeister's index in three terms, on its own
 * scale, which ends at 171. clang-format puts only a function's braces alone in the first column.
 */
function functionsOf(file) {
  return Array.from(
    readFileSync(file, "utf8").matchAll(/^\w[^;{}]*?(\w+)\([^;{}]*\)\n\{\n[\s\S]*?^\}$/gm),
    ([source, name]) => {
      const tokens = source.match(TOKEN).filter((token) => !token.startsWith("/*"));
      const complexity = 1 + tokens.filter((token) => DECISIONS.includes(token)).length;
      const volume = tokens.length * Math.log2(new Set(tokens).size);
      const index = 171 - 5.2 * Math.log(volume) - 0.23 * complexity - 16.2 * Math.log(source.split("\n").length);
      return { name: `${file}: ${name}`, complexity, maintainability: Math.max(0, index) };
    },
  );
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
