// What reaches a frame or a worker from other threads in the exact pass: messages, and the results of the browser's
// jobs. They arrive in any order, so they are held, and delivered in the order in which their sources began.
import { afterNew, apply, inWindow, scope, soon, wrap } from "../realm.js";

/** A worker that is ended in the middle of a long script never comes to rest, so its end cannot wait for that. */
const ENDING_PATIENCE_MS = 1000;

/** @type {{source: number, deliver: () => void}[]} */
let held = [];
let lastSource = 0;
/** Those posted here less those received here. Over all frames and workers, that leaves the ones on their way. */
let messageBalance = 0;
/** @type {(() => void)[]} */
const endings = [];
/** @type {WeakSet<object>} */
const ended = new WeakSet();
/** @type {WeakSet<Event>} */
const delivered = new WeakSet();

const { addEventListener, dispatchEvent } = EventTarget.prototype;
const NativeMessageEvent = MessageEvent;

/** Takes all that is held, as tasks. */
export function takeInbox() {
  const tasks = held.sort((a, b) => a.source - b.source).map(({ deliver }) => deliver);
  held = [];
  return tasks;
}

export function messagesOwed() {
  return messageBalance;
}

/** @type {import("../realm.js").Hook} */
function countPost(native, self, args) {
  apply(native, self, args);
  if (!ended.has(self ?? scope)) messageBalance++;
}

/** @param {any} target a worker, or a worker's own scope */
function holdMessages(target) {
  // With shared memory, a page may spin until its worker has got a message.
  const holds = target !== scope || !scope.crossOriginIsolated;
  const source = ++lastSource;
  /** @param {MessageEvent} event */
  const hold = (event) => {
    if (!event.isTrusted || delivered.has(event)) return;
    messageBalance--;
    if (!holds) return;
    event.stopImmediatePropagation();
    const copy = new NativeMessageEvent("message", { data: event.data, ports: [...event.ports] });
    delivered.add(copy);
    held.push({ source, deliver: () => ended.has(target) || apply(dispatchEvent, target, [copy]) });
  };
  apply(addEventListener, target, ["message", hold, true]);
}

/** @type {import("../realm.js").Hook} */
function holdResult(native, self, args) {
  const source = ++lastSource;
  const job = apply(native, self, args);
  return new Promise((resolve) => {
    const hold = () => held.push({ source, deliver: () => resolve(job) });
    job.then(hold, hold);
  });
}

/** A worker's counts end with it, so it lives on until the driver has taken them. @type {import("../realm.js").Hook} */
function endLater(native, self) {
  const worker = self ?? scope;
  const end = () => apply(native, worker, []);
  ended.add(worker);
  endings.push(end);
  soon(end, ENDING_PATIENCE_MS);
}

export function hasEndings() {
  return endings.length > 0;
}

export function endWorkers() {
  for (const end of endings.splice(0)) end();
}

export function takeOverMessages() {
  afterNew("Worker", holdMessages);
  wrap(scope.Worker?.prototype, ["terminate"], endLater);
  wrap(scope.Worker?.prototype, ["postMessage"], countPost);
  if (inWindow) return;
  wrap(scope, ["close"], endLater);
  wrap(scope, ["postMessage"], countPost);
  holdMessages(scope);
}

export function takeOverJobs() {
  wrap(scope, ["createImageBitmap"], holdResult);
  wrap(scope.HTMLImageElement?.prototype, ["decode"], holdResult);
  wrap(scope.WebAssembly, ["compile", "instantiate"], holdResult);
  wrap(scope.Response?.prototype, ["arrayBuffer", "blob", "bytes", "json", "text"], holdResult);
  wrap(scope.Blob?.prototype, ["arrayBuffer", "bytes", "text"], holdResult);
}
