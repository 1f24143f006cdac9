// What both kinds of tic-tac-toe share: nine places, drawn marks and a winning line.

import { h } from "../dom.js";
import { phrase } from "../phrases.js";
import { BoardPane } from "./board.js";

export const EMPTY = ".";
export const PLACES = [..."123456789"].map((place) => phrase(`place.${place}`));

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

/** @template View @template {object} Move @template {{type: string}} Event @extends {BoardPane<View, Move, Event>} */
export class NinePlacesPane extends BoardPane {
  /** @param {number} seat */
  badge(seat) {
    return mark(this.scene.about.sides[seat], "still");
  }
}
