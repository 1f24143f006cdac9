import { h } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { button, capital, choice, icon } from "../../widgets.js";
import { chips, dollars } from "../numbers.js";
import { Pane } from "../pane.js";
import { Stake } from "../stake.js";
import { drawDice } from "./dice.js";
import { at, betName, drawLayout, POINTS, puck } from "./layout.js";

/** @typedef {import("./layout.js").Place} Place */

const MS_TO_ROLL = 550;
// Where the choice goes when its spot closes.
const USUAL = ["pass", "pass_odds", "dont_pass_odds", "come"];

/** What the stickman would say. @param {Craps.Rolled} roll */
function callOf({ dice, point, point_before: before }) {
  const total = dice[0] + dice[1];
  if (before && !point)
    return phrase(total === before ? "craps.call.made" : "craps.call.seven_out", { total });
  return point && !before ? phrase("craps.call.point", { total }) : String(total);
}

/** @extends {Pane<Craps.View, Craps.Move, Craps.Event>} */
export default class CrapsPane extends Pane {
  #stake = new Stake(this.room);
  /** @type {Place} */
  #chosen = { bet: "pass" };
  /** The last amount of each kind of bet. @type {Map<string, number>} */
  #habits = new Map();
  /** @type {Craps.Rolled | null} */
  #roll = null;
  #net = 0;
  /** What the last roll did to each of the player's bets that it touched. @type {string[]} */
  #fates = [];
  #isRollingOut = false;
  #showsAll = false;

  /** @param {Scene} scene */
  update(scene) {
    const isOwnMove = scene === this.scene || scene.state.applied;
    super.update(scene);
    for (const event of scene.events) {
      const isMine = event.seat === scene.state.you;
      if (event.type === "rolled") [this.#roll, this.#net, this.#fates] = [event, 0, []];
      if (event.type === "travelled" && isMine)
        this.#fates.push(`${betName({ bet: event.bet.bet })} goes to ${event.bet.number}`);
      if (event.type === "settled" && isMine)
        this.#fates.push(
          `${betName(event.bet)} ${event.net ? "+".repeat(Number(event.net > 0)) + dollars(event.net) : "returned"}`,
        );
      if (event.type === "settled" && isMine) this.#net += event.net;
      if (event.type === "staked" && isMine) {
        this.#habits.set(event.bet.bet, event.bet.amount);
        this.#net = 0;
      }
    }
    const pointIsNew = scene.events.some(
      (event) => event.type === "rolled" && event.point !== event.point_before,
    );
    const isClosed = !(this.#offer || at(this.view.removable, this.#chosen));
    // Someone else's roll must not change what the next tap on Bet would do.
    if (isOwnMove && (pointIsNew || isClosed))
      this.#select({ bet: USUAL.find((bet) => at(this.view.offers, { bet })) ?? "pass" });
  }

  /** @param {Craps.Move} move */
  suggest(move) {
    if (move.bet) this.#chosen = { bet: move.bet, number: move.number };
    this.#stake.set(move.amount ?? 0);
  }

  /** @param {Craps.Event} event */
  pauseBefore({ type }) {
    return type === "rolled" ? MS_TO_ROLL : 0;
  }

  suspense() {
    return phrase("craps.rolling");
  }

  question() {
    const { can, point, shooter } = this.view;
    if (can.includes("roll"))
      return phrase(`craps.ask.${this.#isCasino ? "or_roll" : point ? "point" : "come_out"}`, {
        point,
      });
    if (!this.#isCasino) return phrase("craps.ask.bet");
    return phrase(shooter === this.scene.state.you ? "craps.ask.line" : "craps.ask.or_sit_out");
  }

  /** @param {number} seat */
  figure(seat) {
    const player = this.told.players[seat];
    return player ? dollars(player.balance) : "";
  }

  /** @param {number} seat */
  badge(seat) {
    const isShared = this.told.players.filter(Boolean).length > 1;
    if (!isShared || seat !== this.told.shooter) return null;
    return h("span.shooter", { role: "img", "aria-label": "The shooter" }, icon("die"));
  }

  hasBetInPlay() {
    return this.#betsIn(this.view).length > 0;
  }

  board() {
    const { point, seed } = this.told;
    const bets = this.#betsIn(this.told);
    const others = this.told.players.flatMap((player) =>
      player && player.bets !== bets ? player.bets : [],
    );
    const theirs = others.reduce((sum, bet) => sum + bet.amount, 0);
    const isRolling = this.pending.length > 0;
    const won =
      this.#net !== 0 &&
      h(
        "b",
        { classes: { good: this.#net > 0 } },
        `You ${this.#net > 0 ? "win" : "lose"} ${dollars(Math.abs(this.#net))}`,
      );
    const throwing = h(
      "div.throw",
      {},
      drawDice(this.told.dice, isRolling),
      h(
        "p.roll-words",
        {},
        !isRolling && [
          h(
            "span",
            {},
            this.#roll ? callOf(this.#roll) : seed !== null && phrase("craps.practice", { seed }),
          ),
          won,
        ],
      ),
      !point && puck(null),
    );
    if (this.#isCasino) {
      const chosen = this.scene.isPlaying ? this.#chosen : null;
      const toggle = { type: "button", onclick: () => this.#toggle() };
      const more = h("button.more-bets", toggle, this.#showsAll ? "Fewer bets" : "More bets");
      return h(
        "div.felt.craps.casino",
        {},
        throwing,
        chosen && h("p.fates", {}, !isRolling && this.#roll && this.#whatHappened(bets)),
        chosen && more,
        drawLayout(this.view, bets, others, point, chosen, this.#showsAll, (place) =>
          this.#choose(place),
        ),
      );
    }
    const numbers = POINTS.map((number) =>
      h(
        "div.column",
        { key: number },
        number === point && puck(point),
        h("div.spot.number", {}, h("strong", {}, number)),
      ),
    );
    const line = h(
      "div.spot.pass-line",
      {},
      h("strong", {}, "Pass line"),
      bets[0] ? h("span.stack-of-chips", {}, chips(bets[0].amount)) : h("small", {}, "pays 1:1"),
      theirs > 0 && h("small", {}, `others ${dollars(theirs)}`),
    );
    return h(
      "div.felt.craps.classic",
      {},
      h("div.spots.numbers", {}, numbers),
      throwing,
      h("div.spots", {}, line),
    );
  }

  controls() {
    // Each button keeps its place, and is only dimmed, so that a tap never lands on another.
    const isRolling = this.pending.length > 0 || this.#isRollingOut;
    const { can, note } = isRolling ? this.told : this.view;
    /** @param {string} label @param {Craps.Move} move @param {string} kind */
    const act = (label, move, kind) => {
      const isOpen = can.includes(move.action) && !isRolling;
      return button(label, () => isOpen && this.room.move(move), kind, {
        key: label,
        "aria-disabled": !isOpen,
      });
    };
    let third = act("Roll", { action: "roll" }, "primary.third");
    if (can.includes("ready") && !can.includes("roll"))
      third = act("Sit out", { action: "ready" }, "third");
    if (can.includes("sit_in")) third = act("Play again", { action: "sit_in" }, "primary.third");
    const offer = this.#offer;
    const mayBet = offer && !isRolling && (this.#isCasino || !this.hasBetInPlay());
    const bet = mayBet
      ? (/** @type {number} */ amount) => this.room.move({ action: "bet", ...this.#chosen, amount })
      : null;
    const instead =
      !this.#isCasino &&
      can.includes("roll") &&
      button("Roll it out", () => isRolling || this.#rollOut());
    const values = this.#isCasino ? [1, 5, 10, 25, 100] : [5, 10, 25, 50, 100];
    const layout = { more: third, instead, isMain: !can.includes("roll") };
    const stake = h(
      "div.steady.stack",
      {},
      this.#stake.draw(values, this.#usual, "Bet", bet, layout),
    );
    if (!this.#isCasino) return stake;
    const takeDown =
      at(this.view.removable, this.#chosen) &&
      act("Take down", { action: "take_down", ...this.#chosen }, "plain");
    const how = phrase(`craps.bet.${this.#chosen.bet}`, this.#chosen);
    const cents = offer && Number((100 * offer.edge).toFixed(1));
    const terms = offer
      ? `: ${how} ${phrase("craps.terms", { pays: offer.pays, cents })}`
      : " is closed now.";
    const name = h("strong", {}, capital(betName(this.#chosen)));
    return [
      h(
        "div.terms",
        {},
        h("p.small", {}, name, terms, note && h("span.quiet", {}, ` ${note}`)),
        takeDown,
      ),
      this.#betsOnTheNumber(),
      stake,
    ];
  }

  /** @param {Craps.Bet[]} bets Those that are still there. */
  #whatHappened(bets) {
    if (!this.#fates.length) return bets.length > 0 && "No bet of yours was decided.";
    return `${capital(this.#fates.join(", "))}.${bets.length ? " The rest stay." : ""}`;
  }

  /** A number's spot stands for every bet that is on it. */
  #betsOnTheNumber() {
    const { bet, number } = this.#chosen;
    const open = ["place", "come_odds", "dont_come_odds", "dont_come"].filter((each) =>
      at([...this.view.offers, ...this.view.removable], { bet: each, number }),
    );
    if (!number || bet === "hardway" || open.length < 2) return null;
    /** @type {[string, string][]} */
    const options = open.map((each) => [
      each,
      capital(betName({ bet: each })).replace("t come odds", "t odds"),
    ]);
    return choice(`On the ${number}`, options, bet, (each) => this.#choose({ bet: each, number }));
  }

  /** @param {Craps.Event} event */
  tell(event) {
    if (event.type === "rolled") return phrase("craps.rolled", { call: callOf(event) });
    const who = this.scene.who(event.seat);
    if (event.type === "shooting") return phrase("craps.shooting", { who });
    const { bet } = event;
    const on = (amount = bet.amount) =>
      dollars(amount) + (this.#isCasino ? ` on ${betName(bet)}` : "");
    if (event.type === "staked") return phrase("craps.staked", { who, bet: on() });
    if (event.type === "settled" && event.result !== "returned")
      return phrase("craps.settled", { who, result: event.result, bet: on(Math.abs(event.net)) });
    if (event.type !== "travelled") return bet && phrase("craps.got_back", { who, bet: on() });
    const parts = { bet: betName({ bet: bet.bet }), number: bet.number };
    return this.scene.isMe(event.seat) && phrase("craps.travelled", parts);
  }

  /** @param {Craps.Move} move */
  moveName({ action, bet, number, amount }) {
    return amount && bet ? `bet ${dollars(amount)} on ${betName({ bet, number })}` : action;
  }

  get #isCasino() {
    return this.view.rules === "casino";
  }

  get #offer() {
    return at(this.view.offers, this.#chosen);
  }

  get #usual() {
    const offer = this.#offer;
    return offer ? Math.min(this.#habits.get(offer.bet) ?? offer.least, offer.most) : 0;
  }

  /** @param {Craps.View} view */
  #betsIn(view) {
    return view.players[this.scene.state.you ?? -1]?.bets ?? [];
  }

  /** A spot that is closed is still asked for, so that the server says why. @param {Place} place */
  #choose(place) {
    const open = [...this.view.offers, ...this.view.removable];
    const other =
      place.bet === "place" &&
      open.find((each) => each.number === place.number && each.bet !== "hardway");
    if (at(open, place)) this.#select(place);
    else if (other) this.#select({ bet: other.bet, number: other.number });
    else
      this.room.move({
        action: at(this.#betsIn(this.view), place) ? "take_down" : "bet",
        ...place,
        amount: 0,
      });
    this.room.render();
  }

  /** An amount belongs to the spot that it was meant for. @param {Place} place */
  #select(place) {
    if (!at([place], this.#chosen)) this.#stake.set(0);
    this.#chosen = place;
  }

  #toggle() {
    this.#showsAll = !this.#showsAll;
    this.room.render();
  }

  async #rollOut() {
    this.#isRollingOut = true;
    while (
      this.view.can.includes("roll") &&
      (await this.room.move({ action: "roll" })) &&
      this.view.point
    ) {
      await new Promise((resolve) =>
        setTimeout(resolve, this.pending.length ? 2 * MS_TO_ROLL : MS_TO_ROLL / 2),
      );
    }
    this.#isRollingOut = false;
    this.room.render();
  }
}
