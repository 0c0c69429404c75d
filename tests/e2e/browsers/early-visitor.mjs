// Wraps the browser, and visits its port before framegate is told the number. VISITOR is "stays" or "leaves".
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const flags = process.argv.slice(2);
const profile = flags.find((flag) => flag.startsWith("--user-data-dir=")).slice("--user-data-dir=".length);
const hidden = flags.map((flag) => (flag.startsWith("--user-data-dir=") ? `${flag}/hidden` : flag));
spawn("chromium-headless-shell", hidden, { stdio: "inherit" });

async function endpoint() {
  for (; ; await sleep(10))
    try {
      const text = readFileSync(`${profile}/hidden/DevToolsActivePort`, "utf8");
      if (text.includes("\n")) return text;
    } catch {
      // It is not there yet.
    }
}

const text = await endpoint();
const socket = connect(Number(text.split("\n")[0]), "127.0.0.1").resume();
await once(socket, "connect");
if (process.env.VISITOR === "leaves") await once(socket.end(), "close");
writeFileSync(`${profile}/DevToolsActivePort`, text);
