// Drawn playing cards.

import { h } from "../../dom.js";

const HIDDEN = "??";
/** @type {Record<string, [string, string]>} Each suit's name, and its shape around 0, 0. */
const SUITS = {
  S: [
    "spades",
    "M0-6C2.5-2.5 5.5-1 5.5 2A2.7 2.7 0 0 1 .7 3.500L2 6.500H-2L-.7 3.500A2.7 2.7 0 0 1-5.5 2C-5.5-1-2.5-2.5 0-6z",
  ],
  H: [
    "hearts",
    "M0 6C-2.5 2.5-6 .5-6-2.600A3.05 3.05 0 0 1 0-3.5 3.05 3.05 0 0 1 6-2.600C6 .5 2.5 2.5 0 6z",
  ],
  D: ["diamonds", "M0-6.500Q2-3 5 0 2 3 0 6.5-2 3-5 0-2-3 0-6.500z"],
  C: [
    "clubs",
    "M-1.8-1.200A2.8 2.8 0 1 1 1.8-1.2 2.8 2.8 0 1 1 .7 2.800L2 6.500H-2L-.7 2.800A2.8 2.8 0 1 1-1.8-1.200z",
  ],
};
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, [number[], number[]]>} The heights of the pips in each side column, and between them. */
const PIPS = {
  2: [[], [24, 60]],
  3: [[], [24, 42, 60]],
  4: [[24, 60], []],
  5: [[24, 60], [42]],
  6: [[24, 42, 60], []],
  7: [[24, 42, 60], [33]],
  8: [
    [24, 42, 60],
    [33, 51],
  ],
  9: [[22, 35, 49, 62], [42]],
  T: [
    [22, 35, 49, 62],
    [28, 56],
  ],
};

/** @param {string} card */
export const cardName = (card) =>
  card === HIDDEN ? "a hidden card" : `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]][0]}`;

/** @param {string} card @param {string} key Changes when it is to be dealt anew. @param {number} order In the deal. */
export function drawCard(card, key, order) {
  const attributes = {
    key: key + card,
    viewBox: "0 0 60 84",
    role: "img",
    "aria-label": cardName(card),
    vars: { order },
  };
  const blank = h("rect.blank", { x: 0.5, y: 0.5, width: 59, height: 83, rx: 5 });
  if (card === HIDDEN) {
    const lattice = [21, 42, 63].flatMap((y) => [18, 42].map((x) => `M${x} ${y - 9}l9 9-9 9-9-9z`));
    return h(
      "svg.card",
      attributes,
      blank,
      h("rect.back", { x: 4, y: 4, width: 52, height: 76, rx: 3 }),
      h("path.lattice", { d: lattice.join("") }),
    );
  }
  const [rank, suit] = card;
  /** @param {number} x @param {number} y @param {number} size */
  const pip = (x, y, size) =>
    h("path", {
      d: SUITS[suit][1],
      transform: `translate(${x} ${y}) scale(${y > 48 ? -size : size})`,
    });
  const corner = (turn = 0) =>
    h(
      "g",
      { transform: `rotate(${turn} 30 42)` },
      h("text.index", { x: 9, y: 15 }, rank === "T" ? "10" : rank),
      pip(9, 23, 0.7),
    );
  const [sides, middle] = PIPS[rank] ?? [[], []];
  const court = "JQK".includes(rank) && [
    h("rect.court", { x: 17, y: 17, width: 26, height: 50, rx: 2 }),
    h("path.crown", {
      d: rank === "J" ? "M23 32l2-7h10l2 7z" : "M22 32l-1-9 5 4 4-6 4 6 5-4-1 9z",
    }),
    h("text.initial", { x: 30, y: 48 }, rank),
    pip(30, 58, 0.85),
  ];
  return h(
    "svg.card",
    { ...attributes, classes: { red: "HD".includes(suit) } },
    blank,
    corner(),
    corner(180),
    court,
    rank === "A" && pip(30, 42, 2.2),
    sides.map((y) => [pip(22.5, y, 0.78), pip(37.5, y, 0.78)]),
    middle.map((y) => pip(30, y, 0.78)),
  );
}
