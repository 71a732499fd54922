// Preloaded into the Action under test. A long timer that keeps the process alive fires at once, and the clock jumps
// to when it was due, so that rate limits and the spacing of writes cost no time. Each wait is added to WAITS_FILE.
// It is CommonJS because `--import` would send the bundle through the ES module loader, which scans all of its text.
const { appendFileSync } = require('node:fs');
const timers = require('node:timers/promises');

const SHORTEST_SKIPPED_MS = 50;

const real = { setTimeout, clearTimeout, now: Date.now };
const cleared = new WeakSet();
let skew = 0;

Date.now = () => real.now() + skew;

globalThis.clearTimeout = (timer) => {
  if (timer instanceof Object) cleared.add(timer);
  real.clearTimeout(timer);
};

globalThis.setTimeout = (callback, delay, ...args) => {
  const timer = real.setTimeout(callback, delay, ...args);
  const due = Date.now() + delay;
  const skip = () => {
    if (!timer.hasRef() || cleared.has(timer)) return;
    real.clearTimeout(timer);
    skew = Math.max(skew, due - real.now());
    appendFileSync(process.env.WAITS_FILE, `${delay}\n`);
    callback(...args);
  };
  if (delay >= SHORTEST_SKIPPED_MS) real.setTimeout(skip, 1);
  return timer;
};

timers.setTimeout = (delay) => new Promise((resolve) => globalThis.setTimeout(resolve, delay));
