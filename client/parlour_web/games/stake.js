// An amount that is built up from chips, or typed.

import { h } from "../dom.js";
import { form, iconButton } from "../widgets.js";
import { chips, readNumber, UNIT } from "./numbers.js";

export class Stake {
  /** Empty until the player has touched it, and then the usual amount stands. */
  #typed = "";

  /** @param {import("./pane.js").Room<never>} room */
  constructor(room) {
    this.room = room;
  }

  /** @param {number} amount */
  set(amount) {
    this.#typed = amount ? chips(amount) : "";
  }

  /** @param {number} usual @param {(amount: number) => Promise<boolean>} bet */
  async submit(usual, bet) {
    try {
      const typed = this.#typed.trim();
      const amount = typed ? await readNumber(this.room.link, typed, "Amount", true) : usual;
      if (await bet(amount)) this.#change(0);
    } catch (error) {
      this.room.complain("play", error);
    }
  }

  /**
   * @param {number[]} values Of the chips to tap.
   * @param {number} usual
   * @param {string} verb
   * @param {((amount: number) => Promise<boolean>) | null} bet None while no bet can be made.
   * @param {{more?: Child, instead?: Child, isMain?: boolean}} [how] Another button, and what stands in place of the chips.
   */
  draw(values, usual, verb, bet, { more, instead, isMain = true } = {}) {
    const rack = values.map((value) => {
      const label = value < 1000 ? String(value) : `${value / 1000}k`;
      const attributes = {
        type: "button",
        key: value,
        "aria-label": `Add ${label}`,
        onclick: () => this.#add(value * UNIT),
      };
      return h(`button.chip.chip-${label}`, attributes, label);
    });
    const amount = h("input.amount", {
      "aria-label": "Amount",
      inputmode: "numeric",
      maxlength: 14,
      placeholder: usual ? chips(usual) : "",
      value: this.#typed,
      oninput: (/** @type {{target: HTMLInputElement}} */ event) => {
        this.#typed = event.target.value;
      },
    });
    return form(
      () => bet && this.submit(usual, bet),
      instead ||
        h(
          "div.rack",
          { "data-repeats": true },
          rack,
          iconButton("erase", "Clear the amount", () => this.#change(0)),
        ),
      h(
        "div.inline",
        {},
        amount,
        h("button.button.wide", { classes: { primary: isMain }, "aria-disabled": !bet }, verb),
        more,
      ),
    );
  }

  /** @param {number} amount */
  #add(amount) {
    this.#change(
      amount + (/^[\d,]+$/.test(this.#typed) ? Number(this.#typed.replaceAll(",", "")) * UNIT : 0),
    );
  }

  /** @param {number} amount */
  #change(amount) {
    this.set(amount);
    this.room.render();
  }
}
