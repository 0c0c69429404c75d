// Each way to install framegate, used from an empty folder on a user's page.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { machine } from "node:os";
import { repositoryIn } from "../../support/git.mjs";
import { pageWith, repository } from "../../support/trial.mjs";

export const alone = true; // they share the checkout's build folder
export const plainOnly = true;

const NPM = ["--offline", "--ignore-scripts", "--no-audit", "--no-fund"];
const { MAKEFLAGS, MAKELEVEL, ...environment } = process.env;
const sh = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env: environment, encoding: "utf8", stdio: "pipe" });
const version = fs.readFileSync(`${repository}/VERSION`, "utf8").trim();

async function assertGates(t, binary) {
  t.binary = binary;
  (await t.measure("draw()")).passes();
  (await t.measure("draw(); console.error('broken')")).failsWith(/broken/);
}

/** Installs the package into a project, and runs that project's script with these programs hidden. */
async function assertNpmWorks(t, specifier, hidden) {
  t.write({ "package.json": { name: "app", private: true, scripts: { "bench:browser": "framegate run" } } });
  sh(t.folder, "npm", "install", ...NPM, "--cache", `${t.home}/cache`, "--save-dev", specifier);
  assert.deepEqual(
    fs.readdirSync(t.path("node_modules")).filter((name) => !name.startsWith(".")),
    ["framegate"],
  );
  assert.ok(!t.exists("node_modules/framegate/node_modules"));
  for (const name of hidden) fs.symlinkSync("/bin/false", `${t.temporary}/${name}`);
  const env = { PATH: `${t.temporary}:${process.env.PATH}` };
  t.binary = "npx";
  assert.equal(
    (await t.run(["--offline", "framegate", "--version"], { env })).passes().stdout,
    `framegate ${version}\n`,
  );
  t.write({ "index.html": pageWith("draw()") });
  t.corpus({});
  t.binary = "npm";
  assert.ok((await t.run(["run", "bench:browser"], { env })).passes().metrics.firstVisibleMs > 0);
  await assertGates(t, t.path("node_modules/.bin/framegate"));
}

/** The folders that the program itself tells the loader to search. */
const searchPath = (program) => /R(?:UN)?PATH.*\[(.*)\]/.exec(sh(repository, "readelf", "--dynamic", program))?.[1];

export default {
  "an older compiler is refused with the remedy, by make and by npm's first use"(t) {
    for (const name of ["Makefile", "VERSION", "driver", "capture"])
      fs.cpSync(`${repository}/${name}`, t.path(name), { recursive: true });
    const env = { ...environment, CC: "cc -U__GNUC__ -D__GNUC__=15" };
    const run = (program, ...args) => spawnSync(program, args, { cwd: t.folder, env, encoding: "utf8" });
    for (const [{ status, stderr }, code] of [
      [run("make", "-j2"), 2],
      [run("driver/package/npm.sh", "--version"), 3],
    ]) {
      assert.match(stderr, /needs GCC 16 or later[\s\S]*CC=gcc-16[\s\S]*install\.sh build/);
      assert.equal(status, code);
    }
    assert.ok(!t.exists("build"));
    assert.equal(run("make", "clean").status, 0);
  },

  async "make install, with a man page and completions that know the options"(t) {
    const places = [`DESTDIR=${t.home}/root`, "PREFIX=/opt/fg"];
    const prefix = `${t.home}/root/opt/fg`;
    sh(repository, "make", "install", ...places);
    await assertGates(t, `${prefix}/bin/framegate`);
    const man = spawnSync("groff", ["-man", "-Tascii", "-P-cbou", "-ww", `${prefix}/share/man/man1/framegate.1`], {
      encoding: "utf8",
    });
    assert.equal(man.stderr, "");
    assert.match(man.stdout, /ab OLD NEW[\s\S]*--measure-identical/);
    const bash = (line) =>
      sh(
        t.folder,
        "bash",
        "-c",
        `. ${prefix}/share/bash-completion/completions/framegate; COMP_WORDS=(framegate ${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _framegate; echo -n "\${COMPREPLY[*]}"`,
      );
    const zsh = (line) => sh(t.folder, "zsh", "-f", "complete.zsh", `${prefix}/share/zsh/site-functions`, line).trim();
    for (const [line, word] of [
      ["cal", "calibrate"],
      ["run --qu", "--quick"],
      ["ab --renderer ll", "llvmpipe"],
      ["route v", "verify"],
      ["tier --sta", "--started"],
    ]) {
      assert.equal(bash(line), word);
      assert.equal(zsh(line), line.replace(/\S+$/, word));
    }
    sh(repository, "make", "uninstall", ...places);
    assert.equal(sh(prefix, "find", "-type", "f"), "");
  },

  async "the Debian package declares what it needs"(t) {
    sh(repository, "make", "deb", `STAGE=${t.home}`);
    const [deb] = fs.readdirSync(t.home).filter((name) => name.endsWith(".deb"));
    const depends = sh(t.home, "dpkg-deb", "--field", deb, "Depends");
    for (const name of ["libwebsockets", "libcjson1", "libisal2", "libzip4", "libcurl4", "chromium-headless-shell"])
      assert.ok(depends.includes(name), name);
    sh(t.home, "dpkg-deb", "--extract", deb, "root");
    assert.ok(fs.existsSync(`${t.home}/root/usr/share/man/man1/framegate.1.gz`));
    assert.equal(searchPath(`${t.home}/root/usr/bin/framegate`), undefined);
    await assertGates(t, `${t.home}/root/usr/bin/framegate`);
  },

  "a program that looks for libraries in a folder of this machine is not packed"(t) {
    t.write({ "main.c": "int main() {}" });
    const check = (folder) => {
      sh(t.folder, "cc", "main.c", `-Wl,-rpath,${folder}`, "-o", "program");
      return sh(repository, "make", "--eval", `check:; $(call refuse_search_path,${t.path("program")})`, "check");
    };
    assert.throws(() => check("$ORIGIN/lib:/opt/compiler/lib"), /cannot be packed/);
    check("$ORIGIN/lib");
  },

  "a program that needs a newer glibc than 2.31 is not packed"() {
    const check = (file) => sh(repository, "make", "--eval", `check:; $(call refuse_newer_glibc,${file})`, "check");
    assert.throws(() => check("build/framegate"), /needs GLIBC_2\.3[2-9], so it would not start with glibc 2\.31/);
  },

  async "npm's tarball needs no compiler, no install script and few libraries"(t) {
    sh(repository, "npm", "pack", "--offline", "--ignore-scripts=false", "--pack-destination", t.home);
    await assertNpmWorks(t, `${t.home}/framegate-${version}.tgz`, ["cc", "gcc", "make"]);
    const libraries = sh(t.path("node_modules/framegate/build/npm"), "sh", "-c", "ldd */framegate");
    const foreign = libraries.split("\n").filter((line) => line.includes("=>") && !line.includes(t.home));
    assert.deepEqual(foreign.map((line) => /\w+/.exec(line)[0]).sort(), ["libc", "libdl", "libm", "libpthread"]);
    assert.equal(searchPath(t.path(`node_modules/framegate/build/npm/${machine()}/framegate`)), "$ORIGIN/lib");
  },

  async "npm's git URL builds on first use, without an install script"(t) {
    const manifest = JSON.parse(fs.readFileSync(`${repository}/package.json`));
    const source = { folder: `${t.home}/source`, write() {} };
    for (const name of manifest.files.filter((one) => !one.startsWith("build")))
      fs.cpSync(`${repository}/${name}`, `${source.folder}/${name}`, { recursive: true });
    // npm would fetch these into a temporary clone, and tests do not use the network.
    fs.writeFileSync(`${source.folder}/package.json`, JSON.stringify({ ...manifest, devDependencies: undefined }));
    repositoryIn(source).commit("framegate");
    await assertNpmWorks(t, `git+file://${source.folder}`, []);
  },
};
