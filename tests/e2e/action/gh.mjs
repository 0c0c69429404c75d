// A stand-in for gh, which keeps its comments in a file. GH_DENIES names a method that the token may not use.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

const [text, flag] = [{ type: "string" }, { type: "boolean" }];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { method: text, field: text, repo: text, pattern: text, output: text, paginate: flag, silent: flag },
});
const file = (name) => new URL(name, import.meta.url);
const call = `${values.method ?? "GET"} ${positionals.join(" ")}`;
const comments = JSON.parse(readFileSync(file("comments.json")));
const body = () => values.field === "body=@-" && readFileSync(0, "utf8");
const edited = /^PATCH api repos\/o\/r\/issues\/comments\/(\d+)$/.exec(call);

if (call.startsWith(`${process.env.GH_DENIES} `)) {
  console.error("gh: Resource not accessible by integration (HTTP 403)");
  process.exit(1);
} else if (call.startsWith("GET api repos/o/r/issues/7/comments") && values.paginate) {
  // Pages of one comment each, printed one after another.
  process.stdout.write(comments.map((comment) => JSON.stringify([comment])).join("") || "[]");
} else if (call === "POST api repos/o/r/issues/7/comments") {
  comments.push({ id: 4_000_000_000 + comments.length, user: { login: "github-actions[bot]" }, body: body() });
} else if (edited) comments.find(({ id }) => id === Number(edited[1])).body = body();
else if (call === "GET api repos/o/r/actions/artifacts/99/zip") writeFileSync(1, readFileSync(file("artifact.zip")));
else if (call.startsWith("GET release download v")) writeFileSync(1, readFileSync(file(values.pattern)));
else throw new Error(`unexpected: ${call}`);
writeFileSync(file("comments.json"), JSON.stringify(comments));
