// Stops the page's clock, so that a test decides how fast keys and taps follow each other.
(() => {
  let now = Math.ceil(performance.now());
  let lastId = 1e6;
  const timers = new Map();
  const stamps = new WeakMap();

  performance.now = () => now;
  window.setTimeout = (run, delay = 0) => {
    const id = ++lastId;
    timers.set(id, { run, at: now + delay });
    if (!delay) queueMicrotask(() => advanceClock(0));
    return id;
  };
  window.clearTimeout = (id) => timers.delete(id);
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), delay);
    return controller.signal;
  };

  for (const type of ["keydown", "pointerdown", "click"]) addEventListener(type, (event) => stamps.set(event, now), true);
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return stamps.get(this) ?? now;
    },
  });

  window.advanceClock = (milliseconds) => {
    now += milliseconds;
    for (const [id, { run, at }] of timers) {
      if (at > now) continue;
      timers.delete(id);
      run();
    }
  };
})();
