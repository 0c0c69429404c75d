// The probe runs before any script of the page, in every frame and worker. This module keeps
// the built-ins that a page may later replace.

/** @type {any} */
export const scope = globalThis;
export const inWindow = typeof document !== "undefined";
export const isTop = inWindow && window === window.top;
export const { apply, construct } = Reflect;

const { stringify } = JSON;
const binding = scope.framegateSend;
delete scope.framegateSend;

export const timeOrigin = performance.timeOrigin;
const sinceOrigin = performance.now.bind(performance);
/** @type {(task: () => any, options: object) => Promise<any>} */
let postTask;
/** @type {(() => void)[]} */
const lateInstallers = [];
/** @type {((callback: () => void) => number) | undefined} */
export const requestFrame = scope.requestAnimationFrame?.bind(scope);

/** Milliseconds since the epoch, so that the times of different frames and workers can be compared. */
export function now() {
  return timeOrigin + sinceOrigin();
}

/**
 * Tells the driver at once, so that nothing is lost when a worker ends or the page hangs.
 * @param {string} type
 * @param {object} fields
 */
export function send(type, fields) {
  binding(stringify({ __proto__: null, type, ...fields }));
}

/**
 * @param {string} code a name from driver/model/fault_list.h
 * @param {string} detail
 * @param {string} [subject]
 */
export function reportFault(code, detail, subject) {
  send("fault", { code, detail, subject });
}

// A worker that is paused at its start still lacks its timers, its scheduler and WebGPU. They appear just before its
// script runs, so the hooks on them wait until the script first reaches for one.
const lateTriggers = scope.setTimeout ? [] : ["setTimeout", "setInterval", "navigator", "scheduler", "fetch"];
for (const name of lateTriggers)
  Object.defineProperty(scope, name, {
    configurable: true,
    get: () => installLate()[name],
    set(value) {
      installLate()[name] = value;
    },
  });

function installLate() {
  for (const name of lateTriggers.splice(0)) delete scope[name];
  for (const install of lateInstallers.splice(0)) install();
  return scope;
}

/** @param {() => void} install */
export function whenScopeIsComplete(install) {
  if (lateTriggers.length) lateInstallers.push(install);
  else install();
}

whenScopeIsComplete(() => {
  postTask = scope.scheduler.postTask.bind(scope.scheduler);
});

/**
 * Runs a task ahead of the page's ordinary ones. Unlike a timer it takes no id and is never clamped.
 * @template T
 * @param {() => T} task
 * @returns {Promise<T>}
 */
export function soon(task, delay = 0) {
  installLate();
  return postTask(task, { priority: "user-blocking", delay });
}

/** @param {number} ms */
export function sleep(ms) {
  return soon(() => {}, ms);
}

/** How the probe's own code waits for the page. The exact pass replaces it. */
export const pace = {
  isExact: false,
  /** Before something is looked at again. @type {(ms: number) => Promise<void>} */
  poll: sleep,
  /** Calls back in the page's next animation frame. @type {(callback: () => void) => unknown} */
  frame: (callback) => requestFrame?.(callback),
};

/** @typedef {(native: Function, self: any, args: any[]) => any} Hook */

/**
 * Puts a hook around methods. A proxy keeps their names and lengths, and they still print as native code.
 * @param {any} owner
 * @param {string[]} names
 * @param {Hook} hook
 */
export function wrap(owner, names, hook) {
  const handler = { __proto__: null, apply: hook };
  for (const name of names) if (owner?.[name]) owner[name] = new Proxy(owner[name], handler);
}

/**
 * @param {object} owner
 * @param {string} name
 * @param {"get" | "set"} half
 * @param {Hook} hook
 */
export function wrapAccessor(owner, name, half, hook) {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name);
  wrap(descriptor, [half], hook);
  if (descriptor) Object.defineProperty(owner, name, descriptor);
}

/**
 * Observes the calls that do not throw.
 * @param {any} owner
 * @param {string[]} names
 * @param {(self: any, args: any[], result: any) => void} observer
 */
export function after(owner, names, observer) {
  wrap(owner, names, (native, self, args) => {
    const result = apply(native, self, args);
    observer(self, args, result);
    return result;
  });
}

/**
 * @param {string} name a global class
 * @param {(instance: any, args: any[]) => void} observer
 */
export function afterNew(name, observer) {
  if (!scope[name]) return;
  scope[name] = scope[name].prototype.constructor = new Proxy(scope[name], {
    construct(native, args, target) {
      const instance = construct(native, args, target);
      observer(instance, args);
      return instance;
    },
  });
}

/**
 * The objects that are still alive. The probe must not keep a page's garbage from being collected.
 * @template {object} T
 * @param {Set<WeakRef<T>>} references
 */
export function living(references) {
  /** @type {T[]} */
  const found = [];
  for (const reference of references) {
    const object = reference.deref();
    if (object) found.push(object);
    else references.delete(reference);
  }
  return found;
}
