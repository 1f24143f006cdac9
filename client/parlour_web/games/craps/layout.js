// The casino layout: a spot for each bet, with the player's chips on it.

import { h } from "../../dom.js";
import { capital } from "../../widgets.js";
import { chips } from "../numbers.js";

/** @typedef {{bet: string, number?: number | null}} Place */

export const POINTS = [4, 5, 6, 8, 9, 10];
const SEEN_ONLY = { "aria-hidden": true };

/** @param {Place} place */
export function betName({ bet, number }) {
  const name = bet.replace("dont", "don't").replace("hardway", "hard").replaceAll("_", " ");
  return number ? `${name} ${number}` : name;
}

/** @template {Place} T @param {T[]} bets @param {Place} place */
export const at = (bets, { bet, number }) =>
  bets.find((each) => each.bet === bet && (each.number ?? 0) === (number ?? 0));

/** @param {number | null} point */
export const puck = (point) =>
  h("span.puck", { key: point, classes: { on: point } }, point ? "ON" : "OFF");

/**
 * @param {Craps.View} view What may be done now.
 * @param {Craps.Bet[]} bets The player's own, as far as has been told.
 * @param {Craps.Bet[]} others Everyone else's.
 * @param {number | null} point
 * @param {Place | null} chosen Nothing for a watcher.
 * @param {boolean} showsAll Or else only the few that matter first, and any that are in use.
 * @param {(place: Place) => void} choose
 */
export function drawLayout(view, bets, others, point, chosen, showsAll, choose) {
  /** @param {Place} place @param {string} label @param {string} [kind] */
  const spot = (place, label, kind = "band") => {
    const [offer, staked] = [at(view.offers, place), at(bets, place)];
    const travelled =
      kind === "number"
        ? bets.filter((b) => b.number === place.number && b.bet.includes("come"))
        : [];
    const isOnIt =
      kind === "number" && chosen?.number === place.number && chosen?.bet !== "hardway";
    const isUsable = Boolean(offer || at(view.removable, place) || travelled.length);
    const pays = offer?.pays.split(",")[0];
    const theirs = others.reduce((sum, bet) => sum + (at([bet], place)?.amount ?? 0), 0);
    const told = [
      capital(betName(place)),
      pays && `pays ${pays}`,
      staked && `$${chips(staked.amount)} on it`,
      ...travelled.map((bet) => `$${chips(bet.amount)} on ${betName(bet)}`),
      theirs && `others have $${chips(theirs)} on it`,
    ];
    const attributes = {
      type: "button",
      key: betName(place),
      "aria-pressed": Boolean(isOnIt || (chosen && at([chosen], place))),
      "aria-disabled": !isUsable,
      classes: { dim: chosen && !isUsable && !staked },
      onclick: () => choose(place),
    };
    return h(
      `button.spot.${kind}`,
      attributes,
      h("span.unseen", {}, told.filter(Boolean).join(", ")),
      h("strong", SEEN_ONLY, label),
      staked
        ? h("span.stack-of-chips", { ...SEEN_ONLY, key: staked.amount }, chips(staked.amount))
        : h("small", SEEN_ONLY, pays),
      ["come", "dont_come"].map((bet) => {
        const sum = travelled.reduce(
          (all, each) => all + (each.bet.startsWith(bet) ? each.amount : 0),
          0,
        );
        return (
          sum > 0 && h("span.travelled", SEEN_ONLY, `${bet === "come" ? "C" : "DC"} ${chips(sum)}`)
        );
      }),
      theirs > 0 && h("span.stack-of-chips.theirs", SEEN_ONLY, chips(theirs)),
    );
  };
  const columns = POINTS.map((number) =>
    h(
      "div.column",
      { key: number },
      number === point && puck(point),
      spot({ bet: "place", number }, String(number), "number"),
    ),
  );
  /** @param {string[]} kinds */
  const isShown = (...kinds) =>
    showsAll || [...bets, ...(chosen ? [chosen] : others)].some(({ bet }) => kinds.includes(bet));
  const hardways = [4, 6, 8, 10].map((number) =>
    spot({ bet: "hardway", number }, `Hard ${number}`, "side"),
  );
  return [
    h("div.spots.numbers", {}, columns),
    isShown("hardway", "any_seven") &&
      h("div.spots", { key: "sides" }, hardways, spot({ bet: "any_seven" }, "Any 7", "side")),
    isShown("come", "dont_come", "field") &&
      h(
        "div.spots",
        { key: "come" },
        spot({ bet: "come" }, "Come"),
        spot({ bet: "dont_come" }, "Don't come"),
        spot({ bet: "field" }, "Field"),
      ),
    h(
      "div.spots",
      {},
      spot({ bet: "pass" }, "Pass"),
      spot({ bet: "pass_odds" }, "Odds", "side"),
      spot({ bet: "dont_pass" }, "Don't pass"),
      spot({ bet: "dont_pass_odds" }, "Odds", "side"),
    ),
  ];
}
