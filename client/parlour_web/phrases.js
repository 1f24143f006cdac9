// What both clients say, and a few ways of putting words together.

import { PHRASES } from "./generated.js";

/** Empty for an unknown key. @param {string} key @param {Fields} [parts] */
export const phrase = (key, parts = {}) => filled(PHRASES[key] ?? "", parts);

/** @param {string} sentence @param {Fields} parts For each `{name}` in it. */
export const filled = (sentence, parts) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) => String(parts[name] ?? ""));
