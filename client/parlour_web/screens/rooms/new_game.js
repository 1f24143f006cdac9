// Starting a game. All that is offered comes from the server's description of it.

import { h } from "../../dom.js";
import { rulesOf } from "../../games/catalogue.js";
import { readNumber } from "../../games/numbers.js";
import { recall } from "../../memory.js";
import { go, Sheet, showMessage } from "../../screen.js";
import { button, capital, choice, counted, field, form } from "../../widgets.js";

/** @typedef {[string, string][]} Choices */

export const CLOCK = "Seconds a move";
export const PACE = "Time for a move";

export class ChoosingSheet extends Sheet {
  /** By label. @type {Record<string, string>} */
  chosen = {};

  /** @param {string} label @param {Choices} options */
  choice(label, options, usual = options[0][0]) {
    const isOffered = (/** @type {string} */ wanted) => options.some(([value]) => value === wanted);
    this.chosen[label] = [this.chosen[label], usual].find(isOffered) ?? options[0][0];
    return choice(label, options, this.chosen[label], (value) => {
      this.chosen[label] = value;
      this.render();
    });
  }

  /** @param {Record<string, string>} typed @param {string} label */
  number(typed, label) {
    return typed[label]?.trim() ? readNumber(this.link, typed[label], label) : undefined;
  }

  /** Live, or a slow game. @param {string} [usual] */
  pace(usual = "") {
    /** @type {Choices} */
    const days = [1, 3, 7, 14].map((count) => [`${count}`, counted(count, "day")]);
    return this.choice(PACE, [["", "Live"], ...days], usual);
  }

  /** @param {Reply.Description} about @param {Record<string, string>} typed */
  async gameAndOptions(about, typed) {
    /** @type {Fields} */
    const options = {};
    for (const { name, label, choices } of about.options)
      options[name] = choices ? this.chosen[label] : await this.number(typed, label);
    return { game: about.name, options, clock: await this.number(typed, CLOCK) };
  }
}

export class NewGame extends ChoosingSheet {
  /** @param {Link} link @param {Reply.Description} about */
  constructor(link, about) {
    super(link);
    this.about = about;
    this.heading = about.title;
  }

  body() {
    const { about } = this;
    const isBoard = about.kind === "board";
    /** @type {Choices} */
    const ways = [["solo", isBoard ? "The AI" : "Solo"]];
    if (!recall().solo) ways.push(["match", "Anyone"], ["room", "A room"]);
    if (isBoard) ways.push(["both", "One phone"]);
    const lines = [this.choice("Play with", ways.slice(isBoard && !about.levels.length ? 1 : 0))];
    const way = this.chosen["Play with"];
    const options = about.options.filter((option) => option.choices || way !== "match");
    lines.push(
      ...options.filter((o) => o.choices).map((o) => this.choice(o.label, labelled(o.choices))),
    );
    if (way === "solo") lines.push(...this.#soloLines());
    if (way === "room") lines.push(...this.#roomLines());
    const numbers = options
      .filter((option) => !option.choices)
      .map((o) => numberField(o.label, o.default));
    if (way !== "match" && !this.#days) numbers.push(numberField(CLOCK, "no clock"));
    const rules = () => rulesOf(about, this.#choices()).map((text) => h("p", {}, text));
    const [remark, start] =
      {
        solo: ["", "Play"],
        match: ["Joins someone who is waiting, or waits for someone.", "Quick match"],
        room: ["", "Make the room"],
        both: ["Two people take turns on this phone.", "Play"],
      }[way] ?? [];
    return form(
      (typed) => this.attempt("start", () => this.#start(way, typed)),
      lines,
      remark && h("p.quiet", {}, remark),
      numbers.length > 0 &&
        h("details", { key: way }, h("summary", {}, "More options"), h("div.pairs", {}, numbers)),
      this.problem("start"),
      h(
        "div.buttons",
        {},
        button("Rules", () => showMessage(this.link, about.title, rules())),
        h("button.button.primary.wide", {}, start),
      ),
    );
  }

  #soloLines() {
    const { kind, sides, levels, seats } = this.about;
    /** @type {Choices} */
    const counts = Array.from({ length: levels.length ? seats[1] : 1 }, (_, n) => [
      `${n}`,
      `${n || "None"}`,
    ]);
    const first =
      kind === "board"
        ? this.choice("Your side", [
            ["0", `${sides[0]}, first`],
            ["1", sides[1]],
            ["watch", "Only watch"],
          ])
        : this.choice("AI players", counts);
    /** @param {[string, string]} level @returns {[string, string]} */
    const tick = ([level, label]) => [
      level,
      this.about.beaten.includes(level) ? `${label} ✓` : label,
    ];
    const hasAi = kind === "board" || this.chosen["AI players"] !== "0";
    return hasAi
      ? [first, this.choice("AI level", labelled(levels).map(tick), this.about.usual_level)]
      : [first];
  }

  #roomLines() {
    const { kind, sides, levels, seats } = this.about;
    /** @type {Choices} */
    const sitters = [["me", "Me"], ["open", "Open"], ...labelled(levels, "ai:")];
    /** @type {Choices} */
    const counts = sides.map((_, index) => [`${index + 1}`, `${index + 1}`]);
    const count =
      kind === "board"
        ? []
        : [this.choice("Seats", counts.slice(seats[0] - 1), kind === "table" ? "6" : "2")];
    // At a table, AIs are added once it is open.
    const lines = this.#sides()
      .slice(0, kind === "table" ? 1 : undefined)
      .map((side, seat) =>
        this.choice(
          `Seat ${side}`,
          sitters.slice(seat && kind !== "board" ? 1 : 0),
          seat ? "open" : "me",
        ),
      );
    return [
      ...count,
      ...lines,
      ...(kind === "board" ? [this.pace()] : []),
      this.choice("Who can come in", [
        ["", "Anyone"],
        ["private", "Only with its code"],
      ]),
      this.choice("Hints", [
        ["", "Only when alone"],
        ["hints", "Allowed"],
      ]),
    ];
  }

  get #days() {
    return (this.chosen["Play with"] === "room" && Number(this.chosen[PACE])) || undefined;
  }

  #sides() {
    return this.about.sides.slice(0, this.about.kind === "board" ? 2 : Number(this.chosen.Seats));
  }

  /** @returns {Record<string, string | number>} */
  #choices() {
    const options = this.about.options.filter((option) => option.choices);
    return Object.fromEntries(options.map((option) => [option.name, this.chosen[option.label]]));
  }

  /** @param {string} way */
  #seats(way) {
    const ai = `ai:${this.chosen["AI level"]}`;
    if (way === "both") return ["me", "me"];
    if (way === "room") return this.#sides().map((side) => this.chosen[`Seat ${side}`] ?? "open");
    if (this.about.kind !== "board")
      return ["me", ...Array(Number(this.chosen["AI players"])).fill(ai)];
    return ["0", "1"].map((seat) => (seat === this.chosen["Your side"] ? "me" : ai));
  }

  /** @param {string} way @param {Record<string, string>} typed */
  async #start(way, typed) {
    const request = await this.gameAndOptions(this.about, typed);
    const state = await (way === "match"
      ? this.link.ask("match", request)
      : this.link.ask("create", {
          ...request,
          seats: /** @type {Ask.Seat["who"][]} */ (this.#seats(way)),
          private:
            way === "room" ? Boolean(this.chosen["Who can come in"]) : this.about.kind !== "board",
          fixed: way === "room",
          days: this.#days,
          hints: way === "room" && Boolean(this.chosen.Hints),
        }));
    go(state.room);
  }
}
customElements.define("parlour-new-game", NewGame);

/** @param {string[]} [values] @returns {Choices} */
export const labelled = (values = [], prefix = "") =>
  values.map((value) => [prefix + value, capital(value)]);

/** @param {string} label @param {string} placeholder */
export const numberField = (label, placeholder) =>
  field(label, { name: label, placeholder, maxlength: 20 });
