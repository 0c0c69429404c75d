// What the peers' scripts share.

/** framegate's flags, less those that the peer's launcher sets itself. */
export const peerFlags = (flags) => flags.filter((flag) => !/^--(remote-debugging|headless)/.test(flag));

/** Resolves, in the page, to the time at which the frame that made the condition true was finished. */
export const finished = (condition) => `new Promise((resolve) => { const check = () => setTimeout(() =>
  ${condition} ? resolve(performance.now()) : requestAnimationFrame(check)); requestAnimationFrame(check); })`;
