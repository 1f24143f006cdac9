import { h } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { button, counted, icon } from "../../widgets.js";
import { grouped } from "../numbers.js";
import { Pane } from "../pane.js";

const GUESSES_SHOWN = 4;

/** @param {number} count */
const tries = (count) => counted(count, "try", "tries");

/** @extends {Pane<Guess.View, Guess.Move, Guess.Event>} */
export default class GuessPane extends Pane {
  #typed = "";

  question() {
    return phrase("guess.ask", { tries: tries(this.view.tries_left ?? 0) });
  }

  ownState() {
    return phrase(`guess.done.${this.view.done}`);
  }

  /** @param {number} seat */
  figure(seat) {
    return `${this.view.used[seat] ?? 0} tried`;
  }

  /** @param {Guess.Move} move */
  suggest({ number }) {
    this.#typed = String(number);
  }

  board() {
    const { low, high, between, guesses, secret } = this.view;
    const isFound = guesses.slice(-1)[0]?.answer === "correct";
    const told = secret !== null ? "The number was" : isFound && "You found it";
    const [from, to] = secret === null ? between : [secret, secret];
    const share = (/** @type {number} */ number) => `${(100 * (number - low)) / (high - low + 1)}%`;
    const recent = guesses
      .slice(-GUESSES_SHOWN)
      .reverse()
      .map((guess) =>
        h(
          `li.${guess.answer}`,
          { key: guess.number },
          h("strong", {}, grouped(guess.number)),
          ` ${phrase(`guess.answer.${guess.answer}`)}`,
        ),
      );
    return h(
      "div.guess",
      {},
      h("p.quiet", {}, told || (from === to ? "It can only be" : "The number is from")),
      h(
        "p.range",
        { vars: { letters: `${grouped(from)} to ${grouped(to)}`.length } },
        grouped(from),
        from !== to && [h("small", {}, " to "), grouped(to)],
      ),
      h(
        "div.track",
        { "aria-hidden": true },
        h("div.left", { vars: { from: share(from), to: share(to + 1) } }),
      ),
      h(
        "div.ends.quiet.small",
        { "aria-hidden": true },
        h("span", {}, grouped(low)),
        h("span", {}, grouped(high)),
      ),
      h("ol.guesses", { "aria-label": "Your latest guesses" }, recent),
    );
  }

  controls() {
    if (!this.scene.isMyTurn) return null;
    /** @param {string} key @param {Child} label @param {string} [kind] @param {object} [more] */
    const pad = (key, label, kind = "", more = {}) =>
      button(label, () => this.press(key) && this.room.render(), kind, { key, ...more });
    return h(
      "div.pad",
      {},
      this.view.low < 0 && pad("-", "±", "plain", { "aria-label": "Minus" }),
      h(
        "output",
        { "aria-label": "Your guess", classes: { quiet: !this.#typed } },
        this.#typed || "Your guess",
      ),
      h(
        "div.keys",
        { "data-repeats": true },
        [..."123456789"].map((digit) => pad(digit, digit)),
        pad("Backspace", icon("erase"), "", { "aria-label": "Erase" }),
        pad("0", "0"),
        pad("Enter", "Guess", "primary"),
      ),
    );
  }

  /** @param {string} key */
  press(key) {
    const typed = this.#typed;
    if (/^\d$/.test(key)) this.#typed = (typed + key).slice(0, 11);
    else if (key === "-") this.#typed = typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
    else if (key === "Backspace") this.#typed = typed.slice(0, -1);
    else if (key !== "Enter") return false;
    else if (/\d/.test(typed)) {
      this.#typed = "";
      this.room.move({ number: Number(typed) });
    }
    return true;
  }

  /** @param {Guess.Event} event */
  tell({ type, seat, tries: count }) {
    if (type !== "guessed") return null;
    const guess = seat === this.scene.state.you && this.view.guesses[count - 1];
    return guess
      ? `${grouped(guess.number)} is ${phrase(`guess.answer.${guess.answer}`)}.`
      : phrase("guess.tried", { who: this.scene.who(seat), count });
  }

  /** @param {Guess.Move} move */
  moveName({ number }) {
    return `guess ${grouped(number)}`;
  }

  result() {
    const { winners, reason } = this.scene.state;
    const own = this.view.done && this.view.done !== "won" ? ` ${this.ownState()}.` : "";
    if (winners?.length) return `${this.victory()} in ${tries(this.view.used[winners[0]])}.${own}`;
    const key = reason === "time" ? "guess.out_of_time" : `guess.${reason}`;
    return phrase(key) || "No one found it.";
  }
}
