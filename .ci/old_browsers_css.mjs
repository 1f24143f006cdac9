// Fails on CSS that the oldest browsers lack. doiuse's own command stops reading at some comments.

import { readFileSync } from "node:fs";
import doiuse from "doiuse";
import postcss from "postcss";

// Where these are missing or partial, only a nicety is lost, or the rule has a fallback.
const ignore = `css-focus-visible css-masks css-clip-path css-display-contents css-overflow css-sticky
  css-touch-action css3-cursors viewport-unit-variants`.split(/\s+/);

const checker = postcss(doiuse({ browsers: process.env.OLDEST_BROWSERS, ignore }));
for (const from of process.argv.slice(2)) {
  for (const warning of (await checker.process(readFileSync(from), { from })).warnings()) {
    console.error(`${from}:${warning.line}: ${warning.text}`);
    process.exitCode = 1;
  }
}
