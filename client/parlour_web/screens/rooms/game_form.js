// Two sheets that ask for a game, its options and its clock: a challenge, and a new tournament.

import { h, isolated } from "../../dom.js";
import { isKnown } from "../../games/catalogue.js";
import { phrase } from "../../phrases.js";
import { go } from "../../screen.js";
import { form } from "../../widgets.js";
import { ChoosingSheet, CLOCK, labelled, numberField, PACE } from "./new_game.js";

const START = "Start in (minutes)";
/** The field for each format that has a length. @type {Record<string, string>} */
const LENGTHS = { timed: "Minutes", rounds: "Rounds" };

class GameForm extends ChoosingSheet {
  /** @param {Reply.Description[]} games @returns {[Reply.Description, Child]} The chosen one, and its lines. */
  gameLines(games) {
    const game = this.choice(
      "Game",
      games.map(({ name, title }) => [name, title]),
    );
    const about = games.find(({ name }) => name === this.chosen.Game) ?? games[0];
    const rules = about.options
      .filter((o) => o.choices)
      .map((o) => this.choice(o.label, labelled(o.choices)));
    return [about, [h("div.wrapping", {}, game), rules]];
  }

  /** @param {Reply.Description} about */
  numberFields({ options }) {
    const asked = options.filter(({ choices, name }) => !choices && name !== "seed");
    return asked.map((option) => numberField(option.label, option.default));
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
    const [about, lines] = this.gameLines(this.games);
    const pace = about.kind === "board" && this.pace(this.usualPace);
    const days = (pace && Number(this.chosen[PACE])) || undefined;
    const send = async (/** @type {Record<string, string>} */ typed) => {
      await this.link.ask("challenge", {
        ...(await this.gameAndOptions(about, typed)),
        days,
        name: this.name,
      });
      this.close("sent");
    };
    return form(
      (typed) => this.attempt("send", () => send(typed)),
      lines,
      pace,
      h("div.pairs", {}, this.numberFields(about), !days && numberField(CLOCK, "no clock")),
      this.problem("send"),
      h("button.button.primary", {}, "Send the challenge"),
    );
  }
}
customElements.define("parlour-new-challenge", NewChallenge);

export class NewTournament extends GameForm {
  heading = "New tournament";

  body() {
    const [about, lines] = this.gameLines(
      this.games.filter(({ formats }) => Object.keys(formats).length),
    );
    const formats = Object.keys(about.formats);
    const choice = this.choice(
      "Format",
      formats.map((each) => [each, phrase(`tournament.format.${each}`)]),
    );
    const format = /** @type {Ask.Organise["format"]} */ (this.chosen.Format);
    const label = LENGTHS[format];
    const typed = Number(
      /** @type {HTMLInputElement | null} */ (this.querySelector(`[name="${label}"]`))?.value,
    );
    const minutes = Math.round(typed * about.minutes || about.formats[format]);
    const oninput = () => this.render();
    const send = async (/** @type {Record<string, string>} */ typed) => {
      const [length, start] = [await this.number(typed, label), await this.number(typed, START)];
      const { id } = await this.link.ask("organise", {
        ...(await this.gameAndOptions(about, typed)),
        ...(format === "timed" ? { seconds: length && 60 * length } : { rounds: length }),
        format,
        starts_in: start && 60 * start,
      });
      go(`/tournament/${id}`);
    };
    return form(
      (typed) => this.attempt("send", () => send(typed)),
      lines,
      formats.length > 1 && choice,
      h(
        "div.pairs",
        { oninput },
        label && numberField(label, "30"),
        numberField(START, "when I say"),
      ),
      format !== "timed" && h("p.quiet", {}, phrase("tournament.length", { minutes })),
      h(
        "details",
        {},
        h("summary", {}, "More options"),
        h("div.pairs", {}, this.numberFields(about), numberField(CLOCK, "30")),
      ),
      this.problem("send"),
      h("button.button.primary", {}, "Open it for entries"),
    );
  }
}
customElements.define("parlour-new-tournament", NewTournament);
