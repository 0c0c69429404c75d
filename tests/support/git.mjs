// Scratch git repositories.
import { execFileSync } from "node:child_process";

const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_SYSTEM: "/dev/null" };

/** Makes the trial's folder a repository. `commit` writes files, commits everything and gives the commit's id. */
export function repositoryIn(t) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.test", ...args], {
      cwd: t.folder,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  git("init", "--quiet", "--initial-branch=main");
  t.write({ ".gitignore": "framegate-*/\ndist/\n" });
  const commit = (subject, files = {}) => {
    t.write(files);
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", subject);
    return git("rev-parse", "HEAD");
  };
  return { git, commit };
}
