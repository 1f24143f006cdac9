// Two sheets that ask for a game, its options and its clock: a challenge, and a new tournament.

import { h, isolated } from "../../dom.js";
import { isKnown } from "../../games/catalogue.js";
import { go } from "../../screen.js";
import { form } from "../../widgets.js";
import { ChoosingSheet, CLOCK, labelled, numberField, PACE } from "./new_game.js";

/** @typedef {{game: string, options: Fields, clock?: number, days?: number}} Chosen */

class GameForm extends ChoosingSheet {
  /**
   * @param {Reply.Description[]} games @param {string} usualClock @param {string} verb
   * @param {(terms: Chosen) => Promise<unknown>} send @param {Child} [more]
   * @param {string} [usualPace] Given if the game may be a slow one.
   */
  drawForm(games, usualClock, verb, send, more, usualPace) {
    const game = this.choice(
      "Game",
      games.map(({ name, title }) => [name, title]),
    );
    const about = games.find(({ name }) => name === this.chosen.Game) ?? games[0];
    const { options } = about;
    const numbers = options.filter((o) => !o.choices).map((o) => numberField(o.label, o.default));
    const pace = usualPace !== undefined && about.kind === "board" && this.pace(usualPace);
    const days = (pace && Number(this.chosen[PACE])) || undefined;
    return form(
      (typed) =>
        this.attempt("send", async () =>
          send({ ...(await this.gameAndOptions(about, typed)), days }),
        ),
      more,
      h("div.wrapping", {}, game),
      options.filter((o) => o.choices).map((o) => this.choice(o.label, labelled(o.choices))),
      pace,
      h("div.pairs", {}, numbers, !days && numberField(CLOCK, usualClock)),
      this.problem("send"),
      h("button.button.primary", {}, verb),
    );
  }

  get games() {
    return [...this.link.games.values()].filter((about) => isKnown(about.name));
  }
}

export class NewChallenge extends GameForm {
  /** @param {Link} link @param {string} name */
  constructor(link, name, isHere = true) {
    super(link);
    this.usualPace = isHere ? "" : "7";
    this.name = name;
    this.heading = `Challenge ${isolated(name)}`;
  }

  body() {
    const send = async (/** @type {Chosen} */ terms) => {
      await this.link.ask("challenge", { ...terms, name: this.name });
      this.close("sent");
    };
    return this.drawForm(this.games, "no clock", "Send the challenge", send, null, this.usualPace);
  }
}
customElements.define("parlour-new-challenge", NewChallenge);

export class NewTournament extends GameForm {
  heading = "New tournament";

  body() {
    const boards = this.games.filter((about) => about.kind === "board");
    const format = this.choice("Format", [
      ["knockout", "Knockout"],
      ["round_robin", "Round robin"],
    ]);
    const send = async (/** @type {Chosen} */ terms) => {
      const format = /** @type {Ask.Organise["format"]} */ (this.chosen.Format);
      const { id } = await this.link.ask("organise", { ...terms, format });
      go(`/tournament/${id}`);
    };
    return this.drawForm(boards, "30", "Open it for entries", send, format);
  }
}
customElements.define("parlour-new-tournament", NewTournament);
