// What games of two sides share: whose turn it is, a hint's sign, and arrow keys over any grid.

import { h } from "../dom.js";
import { phrase } from "../phrases.js";
import { Pane } from "./pane.js";

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** @param {string | undefined} sign */
export const flag = (sign) =>
  sign &&
  h(
    "span.flag",
    { classes: { bad: sign === "?", noted: sign === "•" }, "aria-hidden": true },
    sign,
  );

/** @template View @template {object} Move @template {{type: string}} Event @extends {Pane<View, Move, Event>} */
export class BoardPane extends Pane {
  get mover() {
    return this.scene.about.sides[this.scene.state.to_act[0]];
  }

  question() {
    return this.scene.oneKeyboard ? phrase("game.to_move", { side: this.mover }) : "Your turn";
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
