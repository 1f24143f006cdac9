import { h } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { button, capital } from "../../widgets.js";
import { chips, UNIT } from "../numbers.js";
import { Pane } from "../pane.js";
import { Stake } from "../stake.js";
import { cardName, drawCard } from "./cards.js";

/** @type {Record<string, number>} */
const PAUSES = { dealt: 650, turned: 550, paid: 300 };
/** @type {Blackjack.Move["action"][]} */
const PLAYS = ["hit", "stand", "double", "split", "surrender"];
const USUAL_CHIPS = 1000 * UNIT;

/** @param {Blackjack.Total} total */
const points = ({ points: count, soft }) => (soft && count < 21 ? `soft ${count}` : String(count));
/** @extends {Pane<Blackjack.View, Blackjack.Move, Blackjack.Event>} */
export default class BlackjackPane extends Pane {
  decisions = ["insurance", ...PLAYS];
  #stake = new Stake(this.room);
  #lastBet = 10 * UNIT;
  #round = 0;

  /** @param {Scene} scene */
  update(scene) {
    super.update(scene);
    for (const { type, seat, amount } of scene.events) {
      if (type === "dealt" && scene.state.status === "playing") this.#round++;
      if (type === "staked" && seat === scene.state.you) this.#lastBet = amount;
    }
  }

  /** @param {Blackjack.Move} move */
  suggest(move) {
    super.suggest(move);
    this.#stake.set(move.amount ?? 0);
  }

  /** @param {Blackjack.Event} event */
  pauseBefore({ type }) {
    return PAUSES[type] ?? 0;
  }

  suspense() {
    return phrase(
      this.pending[0].type === "dealt" ? "blackjack.dealing" : "blackjack.dealer_plays",
    );
  }

  question() {
    const { can } = this.view;
    if (can.includes("buy_in")) return phrase("blackjack.buy_in");
    if (can.includes("insurance"))
      return phrase("blackjack.insurance", { amount: chips((this.#me?.hands[0].bet ?? 0) / 2) });
    return phrase(can.includes("bet") ? "blackjack.bet" : "blackjack.card");
  }

  /** @param {number} seat */
  figure(seat) {
    const player = (this.#isRevealing ? this.told : this.view).players[seat];
    if (!player) return "";
    return player.next_bet ? `bet ${chips(player.next_bet)}` : chips(player.balance);
  }

  hasBetInPlay() {
    return Boolean(this.#me?.hands.length) && this.view.phase !== "betting";
  }

  board() {
    const { players, dealer, turn } = this.view;
    const { you } = this.scene.state;
    if (!dealer.length) {
      const house = h(
        "div.house",
        {},
        h("strong", {}, phrase("blackjack.felt.pays")),
        h("p", {}, phrase("blackjack.felt.dealer")),
        h("p", {}, phrase("blackjack.felt.insurance")),
      );
      return h("div.felt.blackjack", {}, house);
    }
    /** @type {number[]} */
    const holding = players.flatMap((player, seat) => (player?.hands.length ? [seat] : []));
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
    /** @param {string} label @param {Blackjack.Move} move @param {boolean} [isMain] */
    const play = (label, move, isMain) =>
      button(label, () => this.room.move(move), isMain ? "primary" : "", {
        key: label,
        classes: { hinted: this.markOf(move) },
      });
    const bet = (/** @type {number} */ amount) =>
      this.room.move({ action: can.includes("bet") ? "bet" : "buy_in", amount });
    let shown = null;
    if (can.includes("sit_in")) shown = play("Play again", { action: "sit_in" }, true);
    else if (can.includes("buy_in"))
      shown = this.#stake.draw([1000, 5000, 25_000, 100_000], USUAL_CHIPS, "Take chips", bet);
    else if (can.includes("bet")) {
      const { balance = 0 } = this.#me ?? {};
      const usual = Math.min(this.#lastBet, balance - (balance % UNIT));
      shown = this.#stake.draw([1, 5, 25, 100, 500], usual, "Deal", bet, {
        more: can.includes("sit_out") && play("Sit out", { action: "sit_out" }),
      });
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
    const paid = !this.#isRevealing && this.#me?.paid;
    return [paid && h("p.note", {}, paid), h("div.steady.stack", {}, shown)];
  }

  /** @param {Blackjack.Event} event */
  tell(event) {
    /** @param {string} key @param {Fields} [parts] */
    const say = (key, parts) =>
      phrase(`blackjack.${key}`, { who: "seat" in event && this.scene.who(event.seat), ...parts });
    /** @param {string} card @param {Blackjack.Total} total */
    const drawn = (card, total) => ({
      card: cardName(card),
      total: total.points > 21 ? "bust" : total.points,
    });
    switch (event.type) {
      case "staked":
      case "insured":
        return event.amount > 0 && say(event.type, { amount: chips(event.amount) });
      case "dealt": {
        const cards = this.#me?.hands[0]?.cards.slice(0, 2).map(cardName).join(" and ");
        const shown = say("shows", { card: cardName(this.view.dealer[0]) });
        return cards ? `${say("you_get", { cards })} ${shown}` : shown;
      }
      case "played":
        if (!event.card) return say(`played.${event.action}`, { total: event.total.points });
        return say(event.action === "double" ? "doubled" : "drew", drawn(event.card, event.total));
      case "turned":
        return say("turned", {
          ...drawn(event.card, event.total),
          ...(this.#dealerHasBlackjack && { total: "blackjack" }),
        });
      case "paid": {
        const way = event.net > 0 ? "won" : event.net ? "lost" : "even";
        const parts = this.view.players[event.seat]?.paid ?? "";
        return `${say(`net.${way}`, { amount: chips(Math.abs(event.net)) })} ${parts}`.trim();
      }
      default:
        return say(event.type);
    }
  }

  /** @param {Blackjack.Move} move */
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
    if (!player) return [];
    const isSplit = player.hands.length > 1;
    return player.hands.map((hand, index) => {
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
          { classes: { good: isTold && ["won", "blackjack"].includes(hand.result ?? "") } },
          isTold ? phrase(`blackjack.result.${hand.result}`) + net : `Bet ${chips(hand.bet)}`,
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
