// The scripts of action.yml, on scratch repositories and with a stand-in for gh.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { machine } from "node:os";
import { parse } from "yaml";
import { repositoryIn } from "../../support/git.mjs";
import { pageWith, repository } from "../../support/trial.mjs";

export const plainOnly = true;

const { steps } = parse(fs.readFileSync(`${repository}/action.yml`, "utf8")).runs;

/** Gives a function that runs a script, with only the variables that action.yml or GitHub would give it. */
function runner(t, comments = []) {
  const bin = `${t.home}/bin`;
  fs.mkdirSync(bin);
  fs.renameSync(t.path("gh.mjs"), `${bin}/gh.mjs`);
  fs.writeFileSync(`${bin}/gh`, `#!/bin/sh\nexec node ${bin}/gh.mjs "$@"`, { mode: 0o755 });
  fs.writeFileSync(`${bin}/comments.json`, JSON.stringify(comments));
  fs.symlinkSync(t.binary, `${bin}/framegate`);
  const github = {
    PATH: `${bin}:${process.env.PATH}`,
    TMPDIR: t.temporary,
    GITHUB_ACTION_PATH: repository,
    GITHUB_REPOSITORY: "o/r",
    GITHUB_SERVER_URL: "https://github.test",
    GITHUB_RUN_ID: "5",
  };
  const shell = (script, env, cwd = t.folder) => {
    const { status, stdout, stderr } = spawnSync("bash", ["--norc", "-ec", script], {
      cwd,
      env: { ...github, ...env },
      encoding: "utf8",
    });
    t.transcript += stdout + stderr;
    return { status, text: stdout + stderr };
  };
  const step = (name, env, cwd) => {
    const found = steps.find(({ run }) => run?.includes(`/${name}.sh`));
    for (const key of Object.keys(env)) assert.ok(key in found.env || /^(GITHUB|GH)_/.test(key), key);
    return shell(found.run, env, cwd);
  };
  return { bin, shell, step, comments: () => JSON.parse(fs.readFileSync(`${bin}/comments.json`)) };
}

const commentOn = (OUTPUT) => ({
  OUTPUT,
  FOLDER: ".",
  PULL_REQUEST: "7",
  HEAD_COMMIT: "abc123",
  ARTIFACT_NAME: "framegate",
  ARTIFACT_ID: "99",
  ARTIFACT_URL: "https://github.test/artifacts/99",
});

export default {
  "a merge commit is compared with its first parent, in a checkout of depth 1"(t) {
    const { step } = runner(t);
    const { git, commit } = repositoryIn(t);
    const stale = commit("where the branch began");
    git("checkout", "--quiet", "-b", "topic");
    commit("the author's\n\nparent 123", { "a.txt": "" });
    git("checkout", "--quiet", "main");
    const parent = commit("somebody else's", { "b.txt": "" });
    git("checkout", "--quiet", "-b", "merge");
    git("merge", "--quiet", "--no-edit", "topic");
    const merge = git("rev-parse", "HEAD");
    fs.writeFileSync(`${t.home}/echo`, '#!/bin/sh\ngit cat-file -e "$2" && echo "$1 $2 $3" || [ "$1" = doctor ]', {
      mode: 0o755,
    });
    const gate = (branch, env) => {
      fs.rmSync(`${t.home}/checkout`, { recursive: true, force: true });
      git("clone", "--quiet", "--depth=1", "--branch", branch, `file://${t.folder}`, "../checkout");
      return step("gate", { FRAMEGATE: `${t.home}/echo`, OUTPUT: "out", ...env }, `${t.home}/checkout`);
    };
    const pull = { GITHUB_EVENT_NAME: "pull_request", GITHUB_SHA: merge, BEFORE: stale };
    for (const branch of ["merge", "topic"]) assert.equal(gate(branch, pull).text, `ab ${parent} ${merge}\n`);
    assert.equal(gate("merge", { ...pull, BASE: "origin/main" }).text, `ab ${parent} HEAD\n`);
    assert.equal(gate("main", { GITHUB_EVENT_NAME: "push", BEFORE: stale }).text, `ab ${stale} HEAD\n`);
    for (const [env, message] of [
      [{ GITHUB_EVENT_NAME: "push", BEFORE: "0".repeat(40) }, /no base/],
      [{ GITHUB_EVENT_NAME: "pull_request_target", BEFORE: stale }, /no base/],
      [{ BASE: "nowhere" }, /cannot fetch/],
    ]) {
      const { status, text } = gate("main", env);
      assert.match(text, message);
      assert.equal(status, 2);
    }
  },

  "one comment is kept up to date, and its command accepts the pictures"(t) {
    const forged = { id: 1, user: { login: "someone" }, body: "<!-- framegate: framegate -->" };
    const { bin, shell, step, comments } = runner(t, [forged]);
    const { git, commit } = repositoryIn(t);
    t.corpus({ steps: [{ snapshot: "map" }] }, { root: "dist" });
    commit("base", { "index.html": pageWith("draw()") });
    const GITHUB_SHA = commit("darker", { "index.html": pageWith("draw(0.5)") });
    git("clone", "--quiet", "--depth=1", `file://${t.folder}`, "../checkout");
    const [output, checkout] = [`${t.home}/out`, `${t.home}/checkout`];
    const inputs = { BUILD: "mkdir dist && cp *.html *.js dist", ARGUMENTS: "--quick --only *", OUTPUT: output };
    assert.equal(
      step("gate", { ...inputs, FRAMEGATE: t.binary, GITHUB_EVENT_NAME: "pull_request", GITHUB_SHA }, checkout).status,
      1,
    );
    assert.equal(step("comment", commentOn(output)).status, 0);
    const { body } = comments()[1];
    for (const part of [
      fs.readFileSync(`${output}/summary.md`, "utf8"),
      "(https://github.test/artifacts/99)",
      "abc123",
    ])
      assert.ok(body.includes(part), part);
    execFileSync("zip", ["-qr", `${bin}/artifact.zip`, "."], { cwd: output });
    assert.match(shell(/```sh\n(.*)/.exec(body)[1], {}, checkout).text, /^approved snapshots\/.*map.*png/);
    assert.equal(git("-C", checkout, "status", "--short"), "?? snapshots/");

    step("comment", { ...commentOn("nowhere"), ARTIFACT_ID: "", ARTIFACT_URL: "" });
    assert.deepEqual([comments().length, comments()[0]], [2, forged]);
    assert.match(comments()[1].body, /no verdict/);
    assert.doesNotMatch(comments()[1].body, /approve|Download/);
    step("comment", { ...commentOn(output), ARTIFACT_NAME: "other" });
    assert.equal(comments().length, 3);
  },

  "without permission to comment, it says so and carries on"(t) {
    const { step, comments } = runner(t);
    for (const GH_DENIES of ["GET", "POST"]) {
      const { status, text } = step("comment", { ...commentOn("nowhere"), GH_DENIES });
      assert.match(text, /^::notice.*no comment.*pull-requests: write/);
      assert.deepEqual([status, comments()], [0, []]);
    }
  },

  "a release is downloaded, and any other ref gets a key for the cache"(t) {
    const { bin, shell, step } = runner(t);
    const version = fs.readFileSync(`${repository}/VERSION`, "utf8").trim();
    const folder = `package/build/npm/${machine()}`;
    t.write({ [`${folder}/framegate`]: "#!/bin/sh\necho released" });
    shell(`chmod +x ${folder}/framegate; tar -czf ${bin}/framegate-${version}.tgz package`);
    const download = (env) => {
      t.write({ output: "" });
      const { status } = step("download", {
        ACTION_REPOSITORY: "o/framegate",
        PROGRAM_FOLDER: t.path("program"),
        GITHUB_OUTPUT: t.path("output"),
        ...env,
      });
      assert.equal(status, 0);
      return t.read("output");
    };
    for (const env of [{ ACTION_REF: "main" }, { ACTION_REF: `v${version}`, GH_DENIES: "GET" }])
      assert.match(download(env), /^cache-key=framegate-\S+-[0-9a-f]{64}$/m);
    assert.equal(download({ ACTION_REF: `v${version}` }), "");
    assert.equal(shell("program/framegate").text, "released\n");
  },
};
