// A static server for the peers, with a corpus's root and mounts. It keeps files in memory, as an expert's would.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function serve(folder, { root = ".", mounts = {} }) {
  const folders = [...Object.entries(mounts), ["/", root]];
  const files = new Map();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const [prefix, mounted] = folders.find(([candidate]) => pathname.startsWith(candidate));
    try {
      if (!files.has(pathname))
        files.set(pathname, readFileSync(resolve(folder, mounted, pathname.slice(prefix.length))));
      response
        .setHeader("content-type", types[extname(pathname)] ?? "application/octet-stream")
        .end(files.get(pathname));
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}
