// The app's own server: the build for anyone, and the data for those who have signed in.
// usage: APP_PASSWORD=... node server.mjs PORT
import { createHmac } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { text } from "node:stream/consumers";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const DATA = {
  "/api/depots": [-8, 0, 8].map((longitude, index) => ({ name: `Depot ${index + 1}`, position: [longitude, 0] })),
  "/api/districts": {
    type: "Polygon",
    coordinates: [
      [
        [-14, -8],
        [14, -8],
        [10, 9],
        [-10, 9],
        [-14, -8],
      ],
    ],
  },
};

export const sessionFor = (password) => createHmac("sha256", password).update("ada").digest("hex");

async function answer(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const cookie = `session=${sessionFor(process.env.APP_PASSWORD)}`;
  const isSignedIn = request.headers.cookie === cookie;
  if (pathname === "/api/session" && request.method === "POST") {
    const form = new URLSearchParams(await text(request));
    if (form.get("user") !== "ada" || form.get("password") !== process.env.APP_PASSWORD) response.writeHead(401).end();
    else response.writeHead(204, { "set-cookie": `${cookie}; Path=/; HttpOnly; SameSite=Lax` }).end();
  } else if (pathname === "/api/session") {
    response.end(JSON.stringify({ user: isSignedIn ? "ada" : null }));
  } else if (!pathname.startsWith("/api/")) {
    const file = pathname.startsWith("/assets/") ? pathname : "/index.html";
    const contents = await readFile(new URL(`dist${file}`, import.meta.url));
    response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(contents);
  } else if (!isSignedIn) {
    response.writeHead(401).end();
  } else if (pathname === "/api/news") {
    response.writeHead(200, { "content-type": "text/event-stream" }).write("data: welcome\n\n");
  } else {
    response.end(JSON.stringify(DATA[pathname]));
  }
}

if (import.meta.main)
  createServer((request, response) => answer(request, response).catch(() => response.writeHead(404).end())).listen(
    Number(process.argv[2]),
    "127.0.0.1",
  );
