// The manual's examples. A `console` block is run, and its other lines must be in the output, where … is any text.
// A `json NAME` block is the file NAME for its page's examples.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { repositoryIn } from "../../support/git.mjs";
import { assertValid } from "../../support/outcome.mjs";
import { pageWith, repository } from "../../support/trial.mjs";
import { services } from "../live/services.mjs";
import { copyLab } from "../shipped/copy.mjs";

export const plainOnly = true;

const PAGES = [
  "README.md",
  ...readdirSync(`${repository}/docs`)
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(repository, page), "utf8");
const blocks = (text, language) =>
  Array.from(text.matchAll(new RegExp(`^\`\`\`${language}(?: (.+))?\\n([^]*?)^\`\`\``, "gm")), ([, name, body]) => ({
    name,
    body,
  }));

/** Runs a script with framegate in PATH, and gives everything that it printed. */
async function shell(t, script) {
  const binary = t.binary;
  mkdirSync(`${t.home}/bin`, { recursive: true });
  if (!existsSync(`${t.home}/bin/framegate`)) symlinkSync(binary, `${t.home}/bin/framegate`);
  t.binary = "sh";
  const run = await t.run(["-c", `exec 2>&1\n${script}`], { env: { PATH: `${t.home}/bin:${process.env.PATH}` } });
  t.binary = binary;
  return run;
}

/** Each page's set-up. It may give a function that adapts the page's text. */
const SETUPS = {
  async "docs/live.md"(t) {
    const { url } = await t.serve(services());
    return (text) => text.replaceAll("https://maps.example.com", url);
  },
  "docs/references.md": (t) => void copyLab(t),
  "docs/tier.md"() {},
  "docs/snapshots.md"(t) {
    const [image, patch] = [new PNG({ width: 100, height: 100 }), new PNG({ width: 40, height: 20 })];
    image.data.fill(255);
    t.write({ "old.png": PNG.sync.write(image) });
    patch.data.fill(Buffer.from([55, 55, 55, 255]));
    PNG.bitblt(patch, image, 0, 0, 40, 20, 10, 30);
    t.write({ "new.png": PNG.sync.write(image) });
  },
  "docs/score.md"(t) {
    symlinkSync(`${repository}/tests/node_modules`, t.path("node_modules"));
    t.corpus({ id: "decode", command: ["echo", '{"metrics": {"decodeMs": 4}}'] });
  },
  "docs/route.md"(t) {
    const { git, commit } = repositoryIn(t);
    commit("base");
    git("checkout", "--quiet", "-b", "topic");
    commit("style", { "map.css": "" });
  },
  "docs/release.md"(t) {
    const { git, commit } = repositoryIn(t);
    for (const version of ["1.1.0", "1.2.0"]) git("tag", `v${version}`, commit(version, { VERSION: version }));
    git("update-ref", "refs/remotes/origin/main", "HEAD");
    t.write({
      "runs.json": [
        {
          headSha: git("rev-parse", "HEAD"),
          headBranch: "v1.2.0",
          event: "push",
          conclusion: "success",
          workflowName: "CI",
        },
      ],
    });
  },
};

const workedExample = (page) => async (t) => {
  const text = (await SETUPS[page](t))?.(read(page)) ?? read(page);
  for (const { name, body } of blocks(text, "json")) if (name) t.write({ [name]: body });
  const lines = blocks(text, "console").flatMap(({ body }) => body.trimEnd().split("\n"));
  const { stdout } = await shell(
    t,
    lines
      .filter((line) => line.startsWith("$ "))
      .map((line) => line.slice(2))
      .join("\n"),
  );
  for (const line of lines.filter((one) => !one.startsWith("$ ")))
    assert.match(stdout, new RegExp(`^${line.replace(/[^\w …]/g, "\\$&").replaceAll("…", ".*")}$`, "m"));
};

/** The whole files that a fragment of JSON may be a part of. */
function wholesOf(json) {
  const corpus = (scenario, more) => [
    "corpus",
    { schemaVersion: 2, id: "c", scenarios: [{ id: "s", page: "p", ...scenario }], ...more },
  ];
  return [
    corpus({}, json),
    corpus(json),
    corpus({ steps: [json] }),
    ["budgets", { schemaVersion: 2, scenarios: {}, ...json }],
  ];
}

function isValid([format, json]) {
  try {
    assertValid(format, json);
    return true;
  } catch {
    return false;
  }
}

export default {
  ...Object.fromEntries(Object.keys(SETUPS).map((page) => [`the example of ${page}`, workedExample(page)])),

  async "the README's recipe works on a new app"(t) {
    t.write({
      "package.json": { scripts: { build: "mkdir -p dist && cp page.html dist/index.html && cp draw.js dist" } },
      "package-lock.json": { lockfileVersion: 3, packages: {} },
      "page.html": pageWith("draw()"),
      ".npmrc": "offline=true\naudit=false\n",
    });
    repositoryIn(t).commit("an app");
    const [, recipe, more] = blocks(read("README.md"), "sh").map(({ body }) => body.trimEnd().split("\n"));
    for (const line of [...recipe, ...more]) {
      if (line.includes("downloaded-artifact"))
        cpSync(t.path("framegate-artifact"), t.path("downloaded-artifact"), { recursive: true });
      const run = await shell(t, line);
      // A busy machine may pass a time budget that init wrote.
      if (!/failure: .*Ms is .* above/.test(run.text)) run.passes();
    }
  },

  async "every JSON example fits its schema, and every command line parses"(t) {
    let count = 0;
    for (const page of PAGES) {
      assert.ok(
        !blocks(read(page), "console").length || page in SETUPS || page === "docs/regressions.md",
        `${page} has no set-up`,
      );
      for (const { body } of blocks(read(page), "json").filter(({ name }) => !name)) {
        const json = JSON.parse(body);
        if (json.metrics) {
          t.corpus({ command: ["echo", JSON.stringify(json)] });
          (await t.run(["run"])).passes();
        } else assert.ok(wholesOf(json).some(isValid), `${page}: ${body}`);
      }
      for (const [, line] of read(page).matchAll(/(?:^|`|run: (?:npx )?)(framegate (?:[a-z]+ [^`#\n]*--[^`#\n]*))/gm)) {
        (await shell(t, `INDEX=1; ${line.replace(/--durations \S+/, "")} --help`)).passes(/^usage: /);
        count++;
      }
    }
    assert.ok(count > 10);
  },

  async "every link leads somewhere, and every command is listed"(t) {
    const anchors = (page) =>
      Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    for (const page of PAGES)
      for (const [, path, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
        const target = path ? join(dirname(page), path) : page;
        assert.ok(
          existsSync(join(repository, target)) && (!anchor || anchors(target).includes(anchor)),
          `${page}: ${path}#${anchor}`,
        );
      }
    for (const page of PAGES.slice(1)) assert.ok(read("README.md").includes(`(${page})`), `the README lists ${page}`);
    for (const [, name] of (await t.run(["--help", "--all"])).stdout.matchAll(/^ {2}(\w+)/gm))
      assert.ok(read("docs/reference.md").includes(`\`${name}\``), name);
  },
};
