// What both clients say, and a few ways of putting words together.

import { PHRASES } from "./generated.js";

/** Empty for an unknown key. @param {string} key @param {Fields} [parts] */
export const phrase = (key, parts = {}) => filled(PHRASES[key] ?? "", parts);

/** @param {string} sentence @param {Fields} parts For each `{name}` in it. */
export const filled = (sentence, parts) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) => String(parts[name] ?? ""));

/** As a clock shows it, or from two hours on in words. @param {number} seconds */
export function timeSpan(seconds) {
  const left = Math.max(0, Math.ceil(seconds));
  const hours = Math.round(left / 3600);
  if (hours >= 48) return `${Math.round(hours / 24)} days`;
  if (left >= 7200) return `${hours} hours`;
  return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}
