import { assign, fill } from "./dom.js";

const outlines = {
  search: "M11 11l3.2 3.2M12.2 7.2a5 5 0 1 1-10 0a5 5 0 0 1 10 0",
  merge: "M2 3.5h2c3 0 2 4.5 5 4.5h5M2 12.5h2c3 0 2-4.5 5-4.5M11.5 5.5L14 8l-2.5 2.5",
  chevron: "M6 4l4 4-4 4",
  arrow: "M2.5 8h11M9.5 4l4 4-4 4",
  swap: "M5 13V3M2.5 5.5L5 3l2.5 2.5M11 3v10M8.5 10.5L11 13l2.5-2.5",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  lock: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  blocked: "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M3.8 3.8l8.4 8.4",
  check: "M3 8.5l3.2 3.2L13 4.5",
  list: "M6 4h8M6 8h8M6 12h8M2.5 4h.1M2.5 8h.1M2.5 12h.1",
  pulse: "M1.5 8h3l2-5 3 10 2-5h3",
  sliders: "M2 5h12M2 11h12M10.5 3v4M5.5 9v4",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  people: "M8.5 5a2.3 2.3 0 1 1-4.6 0a2.3 2.3 0 0 1 4.6 0M1.8 13.2c.3-4.8 8.5-4.8 8.8 0M10.7 2.9a2.3 2.3 0 0 1 0 4.2M12.2 9.9c1.2.6 1.9 1.7 2 3.3",
  bookmark: "M4 2.5h8v11l-4-3-4 3z",
  upload: "M8 10.5v-8M4.5 6L8 2.5 11.5 6M2.5 10.5v3h11v-3",
  clock: "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M8 4.5V8l2.2 1.5",
};

/** @typedef {keyof typeof outlines} IconName */

/** @param {IconName} name */
export function icon(name) {
  /** @param {string} tag */
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(
    assign(create("svg"), { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": true }),
    assign(create("path"), { d: outlines[name] }),
  );
}
