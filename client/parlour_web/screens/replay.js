// Stepping through a finished game, laid out as live play is, with or without a review.

import { h } from "../dom.js";
import { loadPane, moneyOf } from "../games/catalogue.js";
import { Scene } from "../games/scene.js";
import { go, Screen } from "../screen.js";
import { button, iconButton } from "../widgets.js";
import { downloadGames } from "./game_files.js";
import { accuracy, showCosts, verdict } from "./review_words.js";
import { Stage } from "./stage.js";

/** @typedef {import("../types.js").Message} Message */

const MOVES_IN_THE_LOG = 12;
const KEYS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
  ["Home", -Infinity],
  ["End", Infinity],
]);

export class Replay extends Screen {
  /** @type {Scene[]} */
  #scenes = [];
  /** @type {typeof import("../games/pane.js").Pane | null} */
  #Pane = null;
  /** @type {{chances: number[], mistake: Message | null, moves?: Message[]} | null} */
  #review = null;
  #progress = 0;
  #at = 0;

  /** @param {import("../link.js").Link} link @param {number} result @param {boolean} reviewed */
  constructor(link, result, reviewed) {
    super(link);
    this.result = result;
    this.reviewed = reviewed;
  }

  connectedCallback() {
    super.connectedCallback();
    addEventListener("keydown", this.#press);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener("keydown", this.#press);
  }

  async load() {
    if (this.#Pane) return;
    await this.attempt("replay", () => this.#fetch());
    if (this.reviewed && this.#Pane) this.#askForReview();
  }

  /** @param {Message} message */
  hear({ type, done, total }) {
    if (type === "progress") this.#progress = done / total;
  }

  async move() {
    return false;
  }

  draw() {
    const back = () => (history.length > 1 ? history.back() : go("/history", true));
    if (!this.#Pane) {
      const problem = this.problem("replay");
      return h(
        "main.welcome.stack",
        {},
        h("h1", { tabindex: -1 }, "Replay"),
        problem && [problem, button("Back", back)],
      );
    }
    const [at, last] = [this.#at, this.#scenes.length - 1];
    const scenes = this.#scenes.slice(Math.max(0, at - MOVES_IN_THE_LOG), at + 1);
    const stage = new Stage(new this.#Pane(scenes[0], this), () => {});
    for (const scene of scenes) stage.take(scene, false);
    const { pane } = stage;
    const { about, state } = pane.scene;
    const mistake = this.#review?.mistake;
    const judged = this.#review?.moves?.[at];
    const isSlip = judged && (judged.grade !== "best" || mistake?.at === at);
    if (isSlip)
      pane.marks = [
        [judged.played, "?"],
        [judged.better, "!"],
      ];
    const analyse = (/** @type {string} */ how) => () =>
      go(`/study/${how}/${about.name}/${this.result}/${at}`);
    const slips = (this.#review?.moves ?? []).flatMap(({ grade, seat }, index) =>
      grade !== "best" && (pane.scene.oneKeyboard || (state.you ?? seat) === seat) ? [index] : [],
    );
    const nextSlip = slips.find((index) => index > at) ?? slips[0] ?? mistake?.at;
    const attempting = (/** @type {() => unknown} */ work) => () => this.attempt("review", work);
    document.title = `${about.title} · Replay`;
    const oninput = (/** @type {any} */ event) => this.#goTo(Number(event.target.value));
    return h(
      "main.room",
      { classes: { [about.kind]: true, replay: true } },
      h(
        "header.bar",
        {},
        iconButton("back", "Back", back),
        h("h1.clipped", { tabindex: -1 }, about.title),
        h("span.quiet", {}, this.#review ? "Review" : "Replay"),
        iconButton(
          "download",
          "Download",
          attempting(() => downloadGames(this.link, this.result)),
        ),
      ),
      stage.drawSeats(),
      h(
        "div.status",
        {},
        h(
          "p",
          { role: "status" },
          state.reason ? pane.result() : at ? `After move ${at} of ${last}` : "The start",
        ),
      ),
      h("div.play", {}, pane.board()),
      stage.drawLog(),
      h(
        "div.controls.stack",
        {},
        this.problem("review"),
        this.#review && h("p.note", {}, verdict(this.#review, at, pane)),
        this.#chart(pane.scene),
        this.isBusy && h("progress", { value: this.#progress, "aria-label": "Reviewing" }),
        h(
          "div.buttons",
          {},
          about.reviews && !this.#review && button("Review this game", () => this.#askForReview()),
          about.study.includes("costs") &&
            button(
              "What it cost",
              attempting(() => showCosts(this.link, this.result, about.name)),
            ),
          nextSlip !== undefined &&
            nextSlip !== at &&
            button("Next slip", () => this.#goTo(nextSlip)),
          isSlip && button("Try again", analyse("try")),
          about.study.includes("analyse") && button("Analyse", analyse("game")),
        ),
      ),
      h(
        "div.tools.scrubber",
        { "data-repeats": true },
        iconButton("back", "Previous move", () => this.#goTo(at - 1)),
        h("input", { type: "range", max: last, value: String(at), oninput, "aria-label": "Move" }),
        iconButton("next", "Next move", () => this.#goTo(at + 1)),
      ),
    );
  }

  async #fetch() {
    /** @type {Scene[]} */
    const scenes = [];
    /** @type {Message} */
    let page = {};
    do {
      page = await this.link.ask("replay", { id: this.result, after: page.next });
      const { game, you } = page.about;
      const about = this.link.games.get(game);
      page.views.forEach((/** @type {any} */ view, /** @type {number} */ index) => {
        const { events, names } = page.frames[index];
        const seats = names.map((/** @type {string} */ name, /** @type {number} */ seat) =>
          (view.players ?? names)[seat] ? { name: name ?? `Seat ${seat + 1}`, online: true } : null,
        );
        const rest = {
          room: "",
          status: "replay",
          to_act: [],
          acted: 0,
          winners: null,
          reason: null,
        };
        const state = { ...rest, game, you, seats, view, events, version: scenes.length };
        if (about) scenes.push(scenes.at(-1)?.next(state) ?? new Scene(about, state));
      });
    } while (page.next !== undefined);
    const Pane = await loadPane(scenes.length ? page.about.game : "");
    Object.assign(scenes[scenes.length - 1].state, {
      winners: page.about.winners,
      reason: page.about.reason,
    });
    [this.#scenes, this.#Pane] = [scenes, Pane];
  }

  #askForReview() {
    this.attempt("review", async () => {
      this.#review ??= await this.link.ask("review", { id: this.result });
      this.#at = this.#review?.mistake?.at ?? this.#at;
    });
  }

  /** @param {number} at */
  #goTo(at) {
    this.#at = Math.max(0, Math.min(at, this.#scenes.length - 1));
    this.render();
  }

  /** The player's chances, or at a table their balance. @param {Scene} scene */
  #chart({ about, state }) {
    const seat = state.you ?? 0;
    if (this.#review) {
      const values = this.#review.chances.map((chance) => (seat ? 1 - chance : chance));
      return chart(
        values,
        0,
        1,
        this.#at,
        `${about.sides[seat]}'s chances: ${Math.round(100 * values[this.#at])}% · Accuracy: ${accuracy(this.#review, about.sides)}`,
      );
    }
    if (about.kind !== "table") return null;
    const held = this.#scenes.map((scene) => scene.state.view.players[seat]?.balance ?? 0);
    const first = Math.max(0, held.findIndex(Boolean)); // Before the chips are taken there is nothing to chart.
    const values = held.map((balance, index) => (index < first ? held[first] : balance));
    const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    return chart(values, low, high, this.#at, `Balance: ${moneyOf(about.name, held[this.#at])}`);
  }

  #press = (/** @type {KeyboardEvent} */ event) => {
    const step = KEYS.get(event.key);
    if (step && !event.altKey && !(event.target instanceof HTMLInputElement))
      this.#goTo(this.#at + step);
  };
}
customElements.define("parlour-replay", Replay);

/** @param {number[]} values @param {number} low @param {number} high @param {number} at @param {string} caption */
function chart(values, low, high, at, caption) {
  const x = (/** @type {number} */ index) => (100 * index) / Math.max(1, values.length - 1);
  const points = values.map(
    (value, index) => `${x(index)} ${high > low ? 19 - (18 * (value - low)) / (high - low) : 10}`,
  );
  return h(
    "figure.chart",
    {},
    h("figcaption.small", {}, caption),
    h(
      "svg",
      { viewBox: "0 0 100 20", preserveAspectRatio: "none", "aria-hidden": true },
      h("path.area", { d: `M0 20L${points.join("L")}V20z` }),
      h("path.line", { d: `M${points.join("L")}` }),
      h("path.now", { d: `M${x(at)} 0v20` }),
    ),
  );
}
