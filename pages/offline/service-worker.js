// Keeps the page's shell, so that it opens without a connection. The pack itself is in IndexedDB.

const CACHE = "field-pack-shell";
const SHELL = [
  ...["index.html", "logo.svg", "main.js", "pack.js"],
  ...["base.css", "panels.css"].map((name) => `../shared/${name}`),
  ...["network", "panels", "session", "storage", "ui"].map((name) => `../shared/${name}.js`),
  ...[400, 600].flatMap((weight) => [
    `/vendor/@fontsource/inter/latin-${weight}.css`,
    `/vendor/@fontsource/inter/files/inter-latin-${weight}-normal.woff2`,
  ]),
].map((path) => new URL(path, location.href).href);

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(SHELL)));
});

addEventListener("fetch", (event) => {
  if (!SHELL.includes(event.request.url)) return;
  event.respondWith(caches.match(event.request, { ignoreVary: true }).then((cached) => cached ?? fetch(event.request)));
});
