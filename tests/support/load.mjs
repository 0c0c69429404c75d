// A busy machine, on demand.
import { spawn } from "node:child_process";

/** Runs `work` beside so many processes that never sleep. They end with this one, however it ends. */
export async function whileBusy(count, work) {
  const loop = "(while :; do :; done) & read -r _; kill $!";
  const burners = Array.from({ length: count }, () =>
    spawn("sh", ["-c", loop], { stdio: ["pipe", "ignore", "ignore"] }),
  );
  try {
    return await work();
  } finally {
    for (const burner of burners) burner.stdin.end();
  }
}
