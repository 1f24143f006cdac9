// Drawn dice.

import { h } from "../../dom.js";

// Which of nine places, in reading order, hold a pip.
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number[] | null} dice @param {boolean} isRolling */
export function drawDice(dice, isRolling) {
  const faces = (dice ?? [3, 4]).map((face) => {
    const d = PIPS[face]
      .map((place) => `M${9 + 9 * (place % 3)} ${9 + 9 * Math.floor(place / 3)}h0`)
      .join("");
    return h(
      "svg.die",
      { viewBox: "0 0 36 36" },
      h("rect", { width: 36, height: 36, rx: 7 }),
      h("path", { d }),
    );
  });
  const label = dice && !isRolling ? `Dice: ${dice.join(" and ")}` : "Dice";
  return h(
    "div.dice",
    {
      classes: { rolling: isRolling, unthrown: !dice && !isRolling },
      role: "img",
      "aria-label": label,
    },
    faces,
  );
}
