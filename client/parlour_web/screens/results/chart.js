// A line over time.

import { h } from "../../dom.js";

/** @param {number[]} values @param {number} low @param {number} high @param {number} at @param {Child} caption */
export function chart(values, low, high, at, caption, tall = false) {
  const x = (/** @type {number} */ index) => (100 * index) / Math.max(1, values.length - 1);
  const points = values.map(
    (value, index) => `${x(index)} ${high > low ? 19 - (18 * (value - low)) / (high - low) : 10}`,
  );
  return h(
    "figure.chart",
    { classes: { tall } },
    h("figcaption.small", {}, caption),
    h(
      "svg",
      { viewBox: "0 0 100 20", preserveAspectRatio: "none", "aria-hidden": true },
      h("path.area", { d: `M0 20L${points.join("L")}V20z` }),
      h("path.line", { d: `M${points.join("L")}` }),
      h("path.now", { d: `M${x(at)} 0v20` }),
    ),
  );
}

/** Up to its latest value. @param {string} title @param {number[]} given */
export function timeChart(title, given) {
  const values = given.length > 1 ? given : [...given, ...given];
  const [low, high, last] = [Math.min(...values), Math.max(...values), values.length - 1];
  const range = h("span.quiet", {}, ` · lowest ${low}, highest ${high}`);
  return chart(
    values,
    low,
    high,
    last,
    [h("strong", {}, `${title}: ${values[last]}`), range],
    true,
  );
}
