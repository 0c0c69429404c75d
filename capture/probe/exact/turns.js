// The probe's half of the exact pass. When the browser is idle, the driver asks each frame and worker for its agenda,
// and then has them do what is due, or run a frame. driver/measure/scheduler.c is the other half.
import { drawing, framesClosed, sendPlaceholders, watchCanvasSizes } from "../frames.js";
import { tellFrames } from "../framing.js";
import { EVERY_CHANGE, observePaints } from "../paint.js";
import { pendingWork } from "../pending.js";
import { inWindow, isTop, pace, requestFrame, scope, sleep, soon, whenScopeIsComplete } from "../realm.js";
import { moveAnimations, noticeAnimations, takeOverAnimations } from "./animations.js";
import { beginAt, localTime, moveClock, onDriversClock, takeOverClock } from "./clock.js";
import { findFlicker, keepShownPictures, watchFlicker } from "./flicker.js";
import { frameRequests } from "./frame-requests.js";
import { endWorkers, hasEndings, messagesOwed, takeInbox, takeOverJobs, takeOverMessages } from "./inbox.js";
import { takeObservations, takeOverObservers } from "./observers.js";
import * as timers from "./timers.js";
import {
  drawEveryFrame,
  hideAnimation,
  hideFirstMap,
  hideFrames,
  showAnimation,
  showFrames,
  showOneFrame,
} from "./unseen-frames.js";

/** A frame that is out of view gets no frames from the browser. */
const UNSEEN_PATIENCE_MS = 100;

/** What was due when the agenda was given. Whatever comes later waits for the next. @type {(() => void)[]} */
const arrived = [];
/** @type {(() => void)[]} */
const pollers = [];
/** @type {Set<HTMLMediaElement>} */
const playing = new Set();
let hidesLoad = false;
let documentChanges = 0;
let needsLayout = inWindow;
let drawingsAtFrame = 0;

/**
 * Runs each as a task of its own. They are posted at once, so that none of the page's comes between them.
 * @param {(() => void)[]} tasks
 */
async function runTasks(tasks) {
  for (const task of tasks) soon(task).catch((error) => scope.reportError(error));
  await soon(timers.leaveTimers);
}

/** Lets the browser run a frame, in which it delivers input, lays the document out and paints it. */
async function browserFrame(tasks = /** @type {(() => void)[]} */ ([])) {
  if (isTop) for (const task of tasks) requestFrame?.(task);
  const frame = new Promise((resolve) => requestFrame?.(() => resolve(undefined)));
  // A worker that another one started has no frames.
  await (isTop ? frame : Promise.race([frame.catch(() => {}), sleep(UNSEEN_PATIENCE_MS)]));
  await runTasks(isTop ? [] : tasks);
}

/** @param {number} time on the driver's clock */
async function agenda(time) {
  moveClock(time);
  for (const resume of pollers.splice(0)) resume();
  await sleep(0);
  await framesClosed();
  arrived.push(...takeInbox());
  const animationEndsIn = inWindow ? noticeAnimations() : Infinity;
  const nextTimer = timers.nextTimerDue();
  return {
    ...pendingWork(),
    now: onDriversClock(localTime()),
    hasWork: arrived.length > 0 || nextTimer <= localTime(),
    hasEndings: hasEndings(),
    nextTimer: nextTimer < Infinity ? onDriversClock(nextTimer) : undefined,
    wantsFrame: timers.hasFrameCallbacks() || animationEndsIn < Infinity,
    needsLayout: needsLayout || drawing.count !== drawingsAtFrame,
    animationEndsIn: animationEndsIn < Infinity ? animationEndsIn : undefined,
    documentChanges,
    messagesOwed: messagesOwed(),
    isLoading: isTop && document.readyState === "loading",
    playsMedia: playing.size > 0,
  };
}

/** @param {number} time */
async function work(time) {
  moveClock(time);
  await runTasks([...arrived.splice(0), ...timers.dueTimers(localTime())]);
}

/** @param {number} time */
async function frame(time) {
  moveClock(time);
  const callbacks = timers.dueFrameCallbacks(localTime());
  if (!inWindow) {
    await runTasks(callbacks);
    if (drawing.count !== drawingsAtFrame) await browserFrame();
    drawingsAtFrame = drawing.count;
    return;
  }
  if (hidesLoad) hideFirstMap();
  moveAnimations();
  await browserFrame(callbacks);
  await framesClosed();
  needsLayout = false;
  drawingsAtFrame = drawing.count;
  await observePaints(browserFrame);
  await runTasks(takeObservations());
  sendPlaceholders();
  tellFrames();
  keepShownPictures();
}

function watchDocument() {
  const changes = new MutationObserver(() => {
    documentChanges++;
    needsLayout = true;
  });
  changes.observe(document, EVERY_CHANGE);
  watchCanvasSizes();
  takeOverAnimations((root) => changes.observe(root, EVERY_CHANGE));
  takeOverObservers(() => {
    needsLayout = true;
  });
  for (const type of ["play", "pause", "emptied"])
    addEventListener(
      type,
      ({ target }) => target instanceof HTMLVideoElement && playing[type === "play" ? "add" : "delete"](target),
      true,
    );
}

/**
 * Gives the calls that the driver makes in the exact pass.
 * @param {Parameters<typeof takeOverClock>[0] & {wholeFrames: boolean, watchesFlicker: boolean, hidesLoad: boolean, drawsAll: boolean}} settings
 */
export function startExactPass(settings) {
  pace.isExact = true;
  pace.poll = () => new Promise((resolve) => pollers.push(resolve));
  pace.frame = timers.addFrameCallback;
  hidesLoad = isTop && settings.hidesLoad;
  if (settings.drawsAll) drawEveryFrame();
  takeOverClock(settings);
  timers.takeOverFrames();
  takeOverMessages();
  whenScopeIsComplete(() => {
    timers.takeOverTimers(settings.wholeFrames);
    takeOverJobs();
  });
  if (inWindow) watchDocument();
  watchFlicker(inWindow && settings.watchesFlicker);
  return {
    agenda,
    work,
    frame,
    beginAt,
    endWorkers,
    findFlicker,
    frameRequests,
    hideAnimation,
    showAnimation,
    hideFrames,
    showOneFrame,
    showFrames,
    deliverInput: () => browserFrame(),
  };
}
