// CSS animations in the exact pass. The driver stops the document's timeline, and each frame of ours moves them.
import { after, living } from "../realm.js";
import { localTime } from "./clock.js";

/** @type {WeakMap<Animation, number>} when each was last moved */
const movedAt = new WeakMap();
/** @type {Set<WeakRef<ShadowRoot>>} */
const shadowRoots = new Set();

function runningAnimations() {
  return [document, ...living(shadowRoots)]
    .flatMap((root) => root.getAnimations())
    .filter(({ playState, timeline }) => playState === "running" && timeline instanceof DocumentTimeline);
}

/** Animations that have not been seen before begin now. Gives in how long the first and the last of all will end. */
export function noticeAnimations() {
  const left = runningAnimations().map((animation) => {
    if (!movedAt.has(animation)) {
      movedAt.set(animation, localTime());
      // The browser may have moved it before its timeline was stopped.
      if (animation instanceof CSSAnimation) animation.currentTime = 0;
    }
    const [time, end] = [Number(animation.currentTime), Number(animation.effect?.getComputedTiming().endTime)];
    return (animation.playbackRate < 0 ? time : end - time) / Math.abs(animation.playbackRate);
  });
  return Math.min(...left.filter((ms) => ms > 0));
}

export function moveAnimations() {
  for (const animation of runningAnimations()) {
    const passed = localTime() - (movedAt.get(animation) ?? localTime());
    movedAt.set(animation, localTime());
    const time = Number(animation.currentTime) + passed * animation.playbackRate;
    const isOver =
      animation.playbackRate < 0 ? time <= 0 : time >= Number(animation.effect?.getComputedTiming().endTime);
    if (isOver && animation.playbackRate) animation.finish();
    else animation.currentTime = time;
  }
}

/** @param {(root: ShadowRoot) => void} onShadowRoot */
export function takeOverAnimations(onShadowRoot) {
  after(Element.prototype, ["attachShadow"], (_element, _args, root) => {
    shadowRoots.add(new WeakRef(root));
    onShadowRoot(root);
  });
  after(Animation.prototype, ["play", "reverse"], (animation) => movedAt.set(animation, localTime()));
}
