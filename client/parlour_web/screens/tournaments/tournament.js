// One tournament, live: its table or bracket, its games, and its rules.

import { h, isolated } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { go, isSure, Screen } from "../../screen.js";
import { button, download } from "../../widgets.js";
import { page, section } from "../page.js";
import { askForLevel } from "../rooms/actions.js";
import { Organising } from "./organising.js";
import { drawBracket, drawProgress, drawTable, ownLine, tournamentTitle } from "./tables.js";

export class TournamentPage extends Screen {
  /** A later page of its games, which is not live. @type {Reply.Tournament | null} */
  #later = null;

  /** @param {Link} link @param {number} number */
  constructor(link, number) {
    super(link);
    this.number = number;
  }

  load() {
    this.attempt("steps", () => this.#ask("tournament"));
  }

  draw() {
    const { link } = this;
    const now = link.followed.get(this.number);
    if (!now) return page(link, "Events", this.problem("steps"));
    if (now.time_left) this.redrawSoon();
    const shown = (this.#later ?? now).pairings.filter((game) => !game.room);
    const live = now.pairings.filter((game) => game.room);
    const facts = `No. ${now.id} · ${now.clock} s a move · by ${isolated(now.organiser)}`;
    return page(
      link,
      "Events",
      section(
        tournamentTitle(link.games, now),
        h("p.quiet.small", {}, facts),
        ownLine(now) && h("p.countdown", {}, ownLine(now)),
        drawProgress(now),
        now.yours && h("p.note", {}, now.yours),
        h("div.buttons.steps", {}, this.#steps(now)),
        this.problem("steps"),
      ),
      live.length > 0 && section("Being played", this.#games(live), this.problem("watch")),
      this.#standing(now),
      shown.length > 0 && section("Games", this.#games(shown), this.#pager(now)),
      section(
        "Rules",
        now.rules.map((rule) => h("p.quiet.small", {}, rule)),
      ),
    );
  }

  /** @template {RequestType} T @param {T} type @param {Omit<FieldsOf<T>, "id">} [fields] */
  #ask(type, fields) {
    return this.link.ask(type, /** @type {never} */ ({ id: this.number, ...fields }));
  }

  /** @param {Reply.Tournament} now */
  #steps(now) {
    /** @param {string} label @param {() => unknown} work */
    const step = (label, work, kind = "") =>
      button(label, () => this.attempt("steps", work), kind, { key: label });
    /** @param {string} label @param {string} warning @param {() => unknown} work */
    const grave = (label, warning, work, kind = "") =>
      step(label, async () => (await isSure(this.link, label, warning)) && work(), kind);
    const withdraw = () => this.#ask("withdraw");
    const resume = () => this.#ask("resume");
    /** @type {Record<string, Element>} */
    const steps = {
      enter: step(now.yours ? "Play on" : "Enter", () => this.#ask("enter"), "primary"),
      start: grave("Start", phrase("tournament.ask.start"), () => this.#ask("start"), "primary"),
      rest: step("Pause me", () => this.#ask("rest")),
      withdraw:
        now.status === "open"
          ? step("Withdraw", withdraw)
          : grave("Withdraw", phrase("tournament.ask.withdraw"), withdraw),
      resume: now.paused
        ? step("Go on", resume, "primary")
        : grave("Go on", phrase("tournament.ask.resume"), resume),
      ...(now.status === "open" && { add_ai: step("Add an AI", () => this.#addAi(now)) }),
      cancel: button("Organise", () => new Organising(this.link, this.number).open()),
    };
    const save = async () => {
      const { lines } = await this.#ask("csv");
      download(`tournament-${now.id}.csv`, "text/csv", `${lines.join("\r\n")}\r\n`);
    };
    const { room } = now;
    return [
      room && button("Back to my game", () => go(room), "primary"),
      Object.keys(steps).map((name) => now.can?.includes(name) && steps[name]),
      now.status === "over" && step("Save as CSV", save),
    ];
  }

  /** @param {Reply.Tournament} now */
  async #addAi({ game }) {
    const ai = await askForLevel(this.link, game, "Add an AI");
    if (ai) await this.#ask("enter", { ai });
  }

  /** @param {Reply.Tournament} now */
  #standing(now) {
    const { name } = this.link;
    if (now.ties) return section("Bracket", drawBracket(now.ties, name));
    if (!now.players.length) return null;
    if (now.status !== "open") return section("Table", drawTable(now, name));
    const rows = now.players.map(({ name, ai }) =>
      h(
        "li.row",
        { key: name },
        h("span.row-words.clipped", {}, isolated(name)),
        ai &&
          now.can?.includes("cancel") &&
          button(
            "Take out",
            () => this.attempt("steps", () => this.#ask("withdraw", { ai })),
            "plain",
          ),
      ),
    );
    return section("Entrants", h("ul.rows", {}, rows));
  }

  /** @param {Reply.Pairing[]} games */
  #games(games) {
    const watch = (/** @type {string} */ room) => () =>
      this.attempt("watch", async () => {
        if (room !== this.link.state?.room) await this.link.ask("join", { room, watch: true });
        go(room);
      });
    const rows = games.map(({ stage, players, outcome, room, result }) => {
      return h(
        "li.row",
        {},
        h(
          "span.row-words",
          {},
          h("strong.clipped", {}, players.map(isolated).join(players.length === 2 ? " vs " : ", ")),
          h("span.quiet.small.clipped", {}, `${stage} · ${outcome}`),
        ),
        room && button(players.includes(this.link.name) ? "Play" : "Watch", watch(room)),
        result && button("Replay", () => go(`/replay/${result}`), "plain"),
      );
    });
    return h("ul.rows", {}, rows);
  }

  /** @param {Reply.Tournament} now */
  #pager(now) {
    const { next } = this.#later ?? now;
    const turn = (/** @type {number} */ after) => () =>
      this.attempt("steps", async () => {
        const turned = await this.#ask("tournament", { after });
        this.#later = after ? turned : null;
      });
    return h(
      "div.buttons",
      {},
      this.#later && button("The latest games", turn(0)),
      next ? button("More games", turn(next)) : null,
    );
  }
}
customElements.define("parlour-tournament", TournamentPage);
