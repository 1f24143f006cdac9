// Two sheets that ask for a game, its options and its clock: a challenge, and a new tournament.

import { h, isolated, say } from "../dom.js";
import { isKnown } from "../games/catalogue.js";
import { readWhole } from "../games/numbers.js";
import { go } from "../screen.js";
import { form } from "../widgets.js";
import { ChoosingSheet, labelled, numberField } from "./new_game.js";

/** @typedef {import("../types.js").Message} Message */
/** @typedef {import("../types.js").Description} Description */

const CLOCK = "Seconds a move";

class Terms extends ChoosingSheet {
  /**
   * @param {Description[]} games @param {string} usualClock @param {string} verb
   * @param {(terms: Message) => Promise<unknown>} send @param {import("../dom.js").Child} [more]
   */
  drawTerms(games, usualClock, verb, send, more) {
    const game = this.choice(
      "Game",
      games.map(({ name, title }) => [name, title]),
    );
    const { name, options } = games.find((about) => about.name === this.chosen.Game) ?? games[0];
    /** @param {Record<string, string>} typed */
    const read = (typed) => {
      const number = (/** @type {string} */ label) =>
        typed[label]?.trim() ? readWhole(typed[label], label) : undefined;
      const values = options.map((o) => [
        o.name,
        o.choices ? this.chosen[o.label] : number(o.label),
      ]);
      return { game: name, options: Object.fromEntries(values), clock: number(CLOCK) };
    };
    const numbers = options.filter((o) => !o.choices).map((o) => numberField(o.label, o.default));
    return form(
      (typed) => this.attempt("send", () => send(read(typed))),
      more,
      h("div.wrapping", {}, game),
      options.filter((o) => o.choices).map((o) => this.choice(o.label, labelled(o.choices))),
      h("div.pairs", {}, numbers, numberField(CLOCK, usualClock)),
      this.problem("send"),
      h("button.button.primary", {}, verb),
    );
  }

  get games() {
    return [...this.link.games.values()].filter((about) => isKnown(about.name));
  }
}

export class NewChallenge extends Terms {
  /** @param {import("../link.js").Link} link @param {string} name */
  constructor(link, name) {
    super(link);
    this.name = name;
    this.heading = say`Challenge ${isolated(name)}`;
  }

  body() {
    return this.drawTerms(this.games, "no clock", "Send the challenge", async (terms) => {
      await this.link.ask("challenge", { ...terms, name: this.name });
      this.close("sent");
    });
  }
}
customElements.define("parlour-new-challenge", NewChallenge);

export class NewTournament extends Terms {
  heading = "New tournament";

  body() {
    const boards = this.games.filter((about) => about.kind === "board");
    const format = this.choice("Format", [
      ["knockout", "Knockout"],
      ["round_robin", "Round robin"],
    ]);
    const send = async (/** @type {Message} */ terms) => {
      const { id } = await this.link.ask("organise", { ...terms, format: this.chosen.Format });
      go(`/tournament/${id}`);
    };
    return this.drawTerms(boards, "30", "Open it for entries", send, format);
  }
}
customElements.define("parlour-new-tournament", NewTournament);
