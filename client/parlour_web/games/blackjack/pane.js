import { h, say } from "../../dom.js";
import { button, capital } from "../../widgets.js";
import { chips, UNIT } from "../numbers.js";
import { Pane } from "../pane.js";
import { Stake } from "../stake.js";
import { cardName, drawCard } from "./cards.js";

/** @typedef {import("../../types.js").Message} Message */

/** @type {Record<string, number>} */
const PAUSES = { dealt: 650, turned: 550, paid: 300 };
/** @type {Record<string, string>} */
const RESULTS = {
  blackjack: "Blackjack!",
  won: "Won",
  push: "A tie",
  lost: "Lost",
  bust: "Bust",
  surrendered: "Surrendered",
};
const PLAYS = ["hit", "stand", "double", "split", "surrender"];
const USUAL_CHIPS = 1000 * UNIT;

/** @param {Message} total */
const points = ({ points: count, soft }) => (soft && count < 21 ? `soft ${count}` : String(count));
/** @param {number} net */
const outcome = (net) =>
  net ? `${net > 0 ? "won" : "lost"} ${chips(Math.abs(net))}` : "broke even";

export default class Blackjack extends Pane {
  decisions = ["insurance", ...PLAYS];
  #stake = new Stake(this.room);
  #lastBet = 10 * UNIT;
  #round = 0;

  /** @param {import("../scene.js").Scene} scene */
  update(scene) {
    super.update(scene);
    for (const { type, seat, amount } of scene.events) {
      if (type === "dealt" && scene.state.status === "playing") this.#round++;
      if (type === "staked" && seat === scene.state.you) this.#lastBet = amount;
    }
  }

  /** @param {Message} move */
  suggest(move) {
    super.suggest(move);
    this.#stake.set(move.amount ?? 0);
  }

  /** @param {Message} event */
  pauseBefore({ type }) {
    return PAUSES[type] ?? 0;
  }

  suspense() {
    return this.pending[0].type === "dealt" ? "Dealing…" : "The dealer plays…";
  }

  question() {
    const { can } = this.view;
    if (can.includes("buy_in")) return "How many chips will you play with?";
    if (can.includes("insurance")) return `Insure for ${chips(this.#me.hands[0].bet / 2)}?`;
    return can.includes("bet") ? "Place your bet" : "Another card?";
  }

  /** @param {number} seat */
  figure(seat) {
    const player = (this.#isRevealing ? this.told : this.view).players[seat];
    if (!player) return "";
    return player.next_bet ? `bet ${chips(player.next_bet)}` : chips(player.balance);
  }

  hasBetInPlay() {
    return this.#me?.hands.length > 0 && this.view.phase !== "betting";
  }

  board() {
    const { players, dealer, turn } = this.view;
    const { you } = this.scene.state;
    if (!dealer.length) {
      const house = h(
        "div.house",
        {},
        h("strong", {}, "Blackjack pays 3 to 2"),
        h("p", {}, "Dealer draws to 16 and stands on 17"),
        h("p", {}, "Insurance pays 2 to 1"),
      );
      return h("div.felt.blackjack", {}, house);
    }
    /** @type {number[]} */
    const holding = players.flatMap((/** @type {Message} */ player, /** @type {number} */ seat) =>
      player?.hands.length ? [seat] : [],
    );
    const featured = you !== null && holding.includes(you) ? you : (turn?.[0] ?? holding[0]);
    const others = holding.filter((seat) => seat !== featured).flatMap((seat) => this.#hands(seat));
    const own = featured === undefined ? [] : this.#hands(featured);
    return h(
      "div.felt.blackjack",
      { classes: { crowded: others.length } },
      h("div.hands", { key: "dealer", vars: { hands: 1 } }, this.#dealer()),
      others.length > 0 &&
        h("div.hands.neighbours", { key: "others", vars: { hands: others.length } }, others),
      h("div.hands", { key: "own", vars: { hands: own.length } }, own),
    );
  }

  controls() {
    const can = this.#isRevealing ? [] : this.view.can;
    /** @param {string} label @param {Message} move @param {boolean} [isMain] */
    const play = (label, move, isMain) =>
      button(label, () => this.room.move(move), isMain ? "primary" : "", {
        key: label,
        classes: { hinted: this.markOf(move) },
      });
    const bet = (/** @type {number} */ amount) => this.room.move({ action: can[0], amount });
    let shown = null;
    if (can.includes("buy_in"))
      shown = this.#stake.draw([1000, 5000, 25_000, 100_000], USUAL_CHIPS, "Take chips", bet);
    else if (can.includes("bet")) {
      const usual = Math.min(this.#lastBet, this.#me.balance - (this.#me.balance % UNIT));
      shown = this.#stake.draw([1, 5, 25, 100, 500], usual, "Deal", bet);
    } else if (can.includes("insurance")) {
      shown = h(
        "div.buttons",
        {},
        play("Insure", { action: "insurance", take: true }),
        play("No insurance", { action: "insurance", take: false }, true),
      );
    } else if (can.includes("stand")) {
      const buttons = PLAYS.filter((action) => can.includes(action)).map((action, index) =>
        play(capital(action), { action }, index < 2),
      );
      shown = [
        buttons.length > 2 && h("div.buttons", { key: "more" }, buttons.slice(2)),
        h("div.buttons", {}, buttons.slice(0, 2)),
      ];
    }
    return h("div.steady.stack", {}, shown);
  }

  /** @param {Message} event */
  tell({ type, seat, amount, action, card, total, net }) {
    const who = seat === undefined ? "" : this.scene.who(seat);
    const after = () => `${cardName(card)}: ${total.points > 21 ? "bust" : total.points}`;
    const mine = this.#me?.hands[0]?.cards.slice(0, 2).map(cardName).join(" and ");
    switch (type) {
      case "staked":
        return say`${who} bet ${chips(amount)}.`;
      case "dealt":
        return `${mine ? `You get ${mine}. ` : ""}Dealer shows ${cardName(this.view.dealer[0])}.`;
      case "insured":
        return amount > 0 && say`${who} insured for ${chips(amount)}.`;
      case "peeked":
        return "Dealer has no blackjack.";
      case "played":
        if (card)
          return say`${who} ${action === "double" ? "doubled, and drew" : "drew"} ${after()}.`;
        return say`${who} ${action === "stand" ? `stood on ${total.points}` : action === "split" ? "split" : "surrendered"}.`;
      case "turned":
        return `Dealer turns ${this.#dealerHasBlackjack ? `${cardName(card)}: blackjack` : after()}.`;
      default:
        return type === "paid" && say`${who} ${outcome(net)}.`;
    }
  }

  /** @param {Message} move */
  moveName({ action, amount }) {
    if (amount) return `${action === "bet" ? "bet" : "take"} ${chips(amount)}`;
    return action === "insurance" ? "no insurance" : action;
  }

  get #me() {
    return this.view.players[this.scene.state.you ?? -1];
  }

  get #isRevealing() {
    return this.pending.some(({ type }) => type === "turned" || type === "paid");
  }

  get #dealerHasBlackjack() {
    return this.view.dealer.length === 2 && this.view.dealer_total.points === 21;
  }

  #dealer() {
    const { dealer, dealer_total: total } = this.view;
    const unturned = this.pending.filter(({ type }) => type === "turned").length;
    const cards = dealer.slice(0, dealer.length - unturned);
    if (cards.length === 1) cards.push("??");
    const told = this.#dealerHasBlackjack
      ? "Blackjack"
      : total.points > 21
        ? `${total.points}, bust`
        : points(total);
    return h(
      "div.hand",
      {},
      this.#fan(cards, 1),
      h("p.caption", {}, "Dealer", !cards.includes("??") && !unturned && h("b", {}, told)),
    );
  }

  /** @param {number} seat */
  #hands(seat) {
    const player = this.view.players[seat];
    const isSplit = player.hands.length > 1;
    return player.hands.map((/** @type {Message} */ hand, /** @type {number} */ index) => {
      const isTold = hand.result && (hand.result === "bust" || !this.#isRevealing);
      const net =
        player.net && !isSplit && !this.#isRevealing
          ? ` ${player.net > 0 ? "+" : "−"}${chips(Math.abs(player.net))}`
          : "";
      const insured = player.insurance > 0 && !index && ` · insured for ${chips(player.insurance)}`;
      const active = this.view.turn?.[0] === seat && this.view.turn[1] === index;
      return h(
        "div.hand",
        { key: `${seat} ${index}`, classes: { active } },
        this.#fan(hand.cards, 0),
        h(
          "p.caption",
          {},
          h("span.clipped", {}, !index && this.scene.label(seat)),
          h("b", {}, points(hand.total)),
        ),
        h(
          "p.verdict",
          { classes: { good: isTold && ["won", "blackjack"].includes(hand.result) } },
          isTold ? RESULTS[hand.result] + net : `Bet ${chips(hand.bet)}`,
          seat === this.scene.state.you && insured,
        ),
      );
    });
  }

  /** @param {string[]} cards @param {number} turn Who gets each card first in the deal. */
  #fan(cards, turn) {
    const isDealing = this.pending[0]?.type === "dealt";
    const drawn = cards.map((card, index) =>
      drawCard(card, `${this.#round} ${index}`, isDealing ? 2 * index + turn : 0),
    );
    return h("div.fan", { vars: { cards: Math.max(2, cards.length) } }, drawn);
  }
}
