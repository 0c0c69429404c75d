import { painter } from "./painter.js";

const options = Object.fromEntries(new URLSearchParams(location.search));
const { where = "page" } = options;
Object.assign(window, { issued: [], finished: [], pressed: 0 });

function report(news) {
  if (window !== top) top.postMessage(news, "*");
  if (news.pressed) window.pressed = news.pressed;
  for (const name of ["issued", "finished"]) if (news[name]) window[name].push(news[name]);
}

function addCanvas() {
  const holder = where === "shadow" ? document.body.attachShadow({ mode: "closed" }) : document.body;
  return holder.appendChild(Object.assign(document.createElement("canvas"), { width: 400, height: 300 }));
}

async function start() {
  if (["classic", "module", "nested"].includes(where)) {
    const worker = new Worker("worker.js", { type: where === "classic" ? "classic" : "module" });
    const canvas = addCanvas().transferControlToOffscreen();
    worker.onmessage = ({ data }) => report(data);
    worker.postMessage({ canvas, options }, [canvas]);
    return () => worker.postMessage({});
  }
  const paint = await painter(addCanvas(), options, report);
  paint();
  return paint;
}

if (where.endsWith("frame")) {
  const url = new URL(location.href);
  url.searchParams.delete("where");
  if (where === "foreign-frame") url.hostname = "localhost";
  document.body.append(Object.assign(document.createElement("iframe"), { src: url, width: 400, height: 300 }));
  addEventListener("message", ({ data }) => report(data));
} else {
  const paint = await start();
  addEventListener("pointerdown", ({ timeStamp }) => {
    report({ pressed: performance.timeOrigin + timeStamp });
    paint();
  });
}
