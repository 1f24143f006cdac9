// What the contest gives a JavaScript bot: readline(), print() and printErr().

const { readSync, writeSync } = require("node:fs");
const { format } = require("node:util");

const chunk = Buffer.alloc(4096);
let unread = "";

/** @param {number} descriptor */
const printTo =
  (descriptor) =>
  (/** @type {unknown[]} */ ...parts) =>
    void writeSync(descriptor, `${format(...parts)}\n`);

globalThis.print = printTo(1);
globalThis.printErr = printTo(2);

/** Ends the program at the end of the input. */
globalThis.readline = () => {
  // The console may wait for the event loop, which a bot that reads this way never lets run.
  Object.assign(console, { log: print, error: printErr });
  while (!unread.includes("\n")) {
    const length = readSync(0, chunk);
    if (!length) process.exit();
    unread += chunk.toString("latin1", 0, length);
  }
  const [line] = unread.split("\n", 1);
  unread = unread.slice(line.length + 1);
  return line.trimEnd();
};
