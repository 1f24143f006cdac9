// What the two boards share: drawn marks, a winning line, and arrow keys over a grid.

import { h } from "../dom.js";
import { Pane } from "./pane.js";

export const EMPTY = ".";
export const PLACES = [
  ...["top left", "top middle", "top right"],
  ...["middle left", "centre", "middle right"],
  ...["bottom left", "bottom middle", "bottom right"],
];
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** @param {string} side X or O. @param {string} [kind] */
export function mark(side, kind = "drawn") {
  const strokes = side === "X" ? ["M24 24L76 76", "M76 24L24 76"] : ["M50 21a29 29 0 1 0 .01 0"];
  const paths = strokes.map((d) => h("path", { d, pathLength: 1 }));
  return h(
    `svg.mark.${side.toLowerCase()}.${kind}`,
    { key: side + kind, viewBox: "0 0 100 100", "aria-hidden": true },
    paths,
  );
}

/** Through the first and the last of three places. @param {number[]} line */
export function winningLine(line) {
  if (!line.length) return null;
  const [[x1, y1], [x2, y2]] = [line[0], line[2]].map((place) => [
    ((place - 1) % 3) + 0.5,
    Math.floor((place - 1) / 3) + 0.5,
  ]);
  const [dx, dy] = [0.16 * (x2 - x1), 0.16 * (y2 - y1)];
  const d = `M${x1 - dx} ${y1 - dy}L${x2 + dx} ${y2 + dy}`;
  return h(
    "svg.winning-line",
    { viewBox: "0 0 3 3", "aria-hidden": true },
    h("path", { d, pathLength: 1 }),
  );
}

/** @param {string | undefined} sign */
export const flag = (sign) =>
  sign && h("span.flag", { classes: { bad: sign === "?" }, "aria-hidden": true }, sign);

export class BoardPane extends Pane {
  get mover() {
    return this.scene.about.sides[this.scene.state.to_act[0]];
  }

  question() {
    return this.scene.oneKeyboard ? `${this.mover} to move` : "Your turn";
  }

  /** @param {number} seat */
  badge(seat) {
    return mark(this.scene.about.sides[seat], "still");
  }

  /** Moves the focus to the next cell that way which can be played. @param {string} key */
  press(key) {
    const [dx, dy] = ARROWS.get(key) ?? [];
    if (dx === undefined) return false;
    const cells = /** @type {HTMLElement[]} */ ([
      ...document.querySelectorAll(".cell[aria-disabled=false]"),
    ]);
    const { x, y } = /** @type {HTMLElement} */ (document.activeElement).dataset;
    /** @param {HTMLElement} cell */
    const distance = ({ dataset }) => {
      const [across, down] = [Number(dataset.x) - Number(x), Number(dataset.y) - Number(y)];
      const ahead = across * dx + down * dy;
      return x === undefined
        ? 0
        : ahead > 0
          ? ahead + 4 * Math.abs(across * dy + down * dx)
          : Infinity;
    };
    cells
      .filter((cell) => distance(cell) < Infinity)
      .sort((a, b) => distance(a) - distance(b))[0]
      ?.focus();
    return true;
  }
}
