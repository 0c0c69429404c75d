import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

createServer(async ({ url }, response) => {
  response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
  response.end(await readFile(`.${url}`).catch(() => ""));
}).listen(Number(process.argv[2]), "127.0.0.1");
