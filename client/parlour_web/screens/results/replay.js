// Stepping through a finished game, laid out as live play is, with or without a review.

import { h } from "../../dom.js";
import { loadPane } from "../../games/catalogue.js";
import { money } from "../../games/numbers.js";
import { Scene } from "../../games/scene.js";
import { keepPlace, recallPlace } from "../../memory.js";
import { phrase } from "../../phrases.js";
import { go, showMessage } from "../../screen.js";
import { button, iconButton } from "../../widgets.js";
import { EventLog } from "../rooms/event_log.js";
import { GameScreen, plainStatus } from "../rooms/frame.js";
import { chart } from "./chart.js";
import { downloadGames } from "./downloads.js";

const MOVES_IN_THE_LOG = 12;
const KEYS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
  ["Home", -Infinity],
  ["End", Infinity],
]);

export class Replay extends GameScreen {
  heading = "Replay";
  /** @type {Scene[]} */
  #scenes = [];
  /** @type {PaneType | null} */
  #Pane = null;
  /** @type {Reply.Review | null} */
  #review = null;
  #progress = 0;
  #at = 0;
  /** As the player left it. @type {{at?: number, isReviewed?: boolean}} */
  #place = recallPlace();

  /** @param {Link} link @param {number} result @param {boolean} reviewed */
  constructor(link, result, reviewed) {
    super(link);
    this.result = result;
    this.reviewed = reviewed;
  }

  async load() {
    if (this.#Pane) return;
    await this.attempt("play", () => this.#fetch());
    const { at, isReviewed = this.reviewed } = this.#place;
    if (this.#Pane) this.#goTo(at ?? 0);
    if (isReviewed && this.#Pane) this.#askForReview(at);
  }

  /** @param {Heard} message */
  hear(message) {
    if (message.type === "progress") this.#progress = message.done / message.total;
  }

  /** @param {string} key */
  press(key) {
    if (KEYS.has(key)) this.#goTo(this.#at + (KEYS.get(key) ?? 0));
    return KEYS.has(key);
  }

  draw() {
    if (!this.#Pane) return this.drawEmpty();
    const [at, last] = [this.#at, this.#scenes.length - 1];
    const scenes = this.#scenes.slice(Math.max(0, at - MOVES_IN_THE_LOG), at + 1);
    const events = new EventLog(new this.#Pane(scenes[0], this), () => {});
    for (const scene of scenes) events.take(scene, false);
    const { pane } = events;
    const { about, state } = pane.scene;
    const mistake = this.#review?.mistake;
    const judged = this.#review?.moves?.[at];
    const isSlip = judged && (judged.grade !== "best" || mistake?.at === at);
    if (isSlip)
      pane.marks = [
        [judged.played, "?"],
        [judged.better, "!"],
      ];
    if (isSlip) pane.pointOut(judged.shows);
    const analyse = (/** @type {string} */ how) => () =>
      go(`/study/${how}/${about.name}/${this.result}/${at}`);
    const slips = (this.#review?.moves ?? []).flatMap(({ grade, seat }, index) =>
      grade !== "best" && (pane.scene.oneKeyboard || (state.you ?? seat) === seat) ? [index] : [],
    );
    const nextSlip = slips.find((index) => index > at) ?? slips[0] ?? mistake?.at;
    const attempting = (/** @type {() => unknown} */ work) => () => this.attempt("play", work);
    document.title = `${about.title} · Replay`;
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) =>
      this.#goTo(Number(event.target.value));
    this.heading = about.title;
    const place = phrase(at ? "replay.at" : "replay.start", { at, last });
    const remark = judged?.remark ?? this.#review?.verdict;
    const offers = [
      about.reviews && !this.#review && button("Review this game", () => this.#askForReview()),
      about.study.includes("costs") &&
        button(
          "What it cost",
          attempting(() => this.#showCosts()),
        ),
      nextSlip !== undefined && nextSlip !== at && button("Next slip", () => this.#goTo(nextSlip)),
      isSlip && button("Try again", analyse("try")),
      about.study.includes("analyse") && button("Analyse", analyse("game")),
    ];
    const save = attempting(() => downloadGames(this.link, this.result));
    return this.drawFrame(pane, {
      corner: iconButton("download", "Download", save),
      above: [events.drawSeats(), plainStatus(state.reason ? pane.result() : place)],
      log: events.drawLog(),
      notes: remark && h("p.note", {}, pane.withNames(remark, judged ?? mistake ?? {})),
      offers: [
        this.#chart(pane.scene),
        this.isBusy && h("progress", { value: this.#progress, "aria-label": "Reviewing" }),
        h("div.buttons", {}, offers),
      ],
      tools: h(
        "div.tools.scrubber",
        { "data-repeats": true },
        iconButton("back", "Previous move", () => this.#goTo(at - 1)),
        h("input", { type: "range", max: last, value: String(at), oninput, "aria-label": "Move" }),
        iconButton("next", "Next move", () => this.#goTo(at + 1)),
      ),
    });
  }

  async #fetch() {
    /** @type {Scene[]} */
    const scenes = [];
    let page = /** @type {Reply.Replay} */ ({});
    do {
      page = await this.link.ask("replay", { id: this.result, after: page.next });
      const { game, you } = page.about;
      const about = this.link.games.get(game);
      page.views.forEach((view, index) => {
        const { events, names } = page.frames[index];
        const seats = names.map((name, seat) =>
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
        /** @type {Reply.State} */
        const state = {
          type: "state",
          ...rest,
          game,
          you,
          seats,
          view,
          events,
          version: scenes.length,
        };
        if (about) scenes.push(scenes.slice(-1)[0]?.next(state) ?? new Scene(about, state));
      });
    } while (page.next !== undefined);
    const Pane = await loadPane(scenes.length ? page.about.game : "");
    Object.assign(scenes[scenes.length - 1].state, {
      winners: page.about.winners,
      reason: page.about.reason,
    });
    [this.#scenes, this.#Pane] = [scenes, Pane];
  }

  async #showCosts() {
    let page = await this.link.ask("costs", { id: this.result });
    while (page.next) page = await this.link.ask("costs", { id: this.result, after: page.next });
    await showMessage(
      this.link,
      "What it cost",
      page.lines?.map((line) => h("p", {}, line)),
    );
  }

  /** @param {number} [at] */
  #askForReview(at) {
    this.attempt("play", async () => {
      this.#review ??= await this.link.ask("review", { id: this.result });
      this.#goTo(at ?? this.#review.mistake?.at ?? this.#at);
    });
  }

  /** @param {number} at */
  #goTo(at) {
    this.#at = Math.max(0, Math.min(at, this.#scenes.length - 1));
    if (this.isConnected && (this.#review || !this.reviewed))
      keepPlace({ at: this.#at, isReviewed: Boolean(this.#review) });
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
        `${about.sides[seat]}'s chances: ${Math.round(100 * values[this.#at])}%. ${this.#review.summary?.join(" ") ?? ""}`,
      );
    }
    if (about.kind !== "table") return null;
    const held = this.#scenes.map((scene) => scene.state.view.players[seat]?.balance ?? 0);
    const first = Math.max(0, held.findIndex(Boolean)); // Before the chips are taken there is nothing to chart.
    const values = held.map((balance, index) => (index < first ? held[first] : balance));
    const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    return chart(values, low, high, this.#at, `Balance: ${money(about, held[this.#at])}`);
  }
}
customElements.define("parlour-replay", Replay);
