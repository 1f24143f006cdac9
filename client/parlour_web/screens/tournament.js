// One tournament, live: its table or bracket, its games, and its rules.

import { h, isolated, joined, say } from "../dom.js";
import { go, isSure, Screen, showMessage } from "../screen.js";
import { button, capital, download } from "../widgets.js";
import { page, section } from "./page.js";
import { drawBracket, drawProgress, drawTable, roundName, tournamentTitle } from "./results.js";

/** @typedef {import("../types.js").Message} Message */
/** @typedef {import("../types.js").Tournament} Tournament */

export class TournamentPage extends Screen {
  /** A later page of its games, which is not live. @type {Tournament | null} */
  #later = null;

  /** @param {import("../link.js").Link} link @param {number} number */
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
    if (!now) return page(link, "Tonight", this.problem("steps"));
    const shown = (this.#later ?? now).pairings.filter((game) => !game.room);
    const live = now.pairings.filter((game) => game.room);
    const facts = say`No. ${now.id} · ${now.clock} s a move · by ${isolated(now.organiser)}`;
    return page(
      link,
      "Tonight",
      section(
        tournamentTitle(link.games, now),
        h("p.quiet.small", {}, facts),
        drawProgress(now),
        now.can?.includes("withdraw") &&
          h("p.note", {}, "You are in it. Each of your games begins by itself."),
        h("div.buttons.steps", {}, this.#steps(now)),
        this.problem("steps"),
      ),
      live.length > 0 && section("Being played", this.#games(now, live), this.problem("watch")),
      this.#standing(now),
      shown.length > 0 && section("Games", this.#games(now, shown), this.#pager(now)),
      section(
        "Rules",
        now.rules.map((rule) => h("p.quiet.small", {}, rule)),
      ),
    );
  }

  /** @param {string} type @param {Message} [fields] */
  #ask(type, fields) {
    return this.link.ask(type, { id: this.number, ...fields });
  }

  /** @param {Tournament} now */
  #steps(now) {
    /** @param {string} label @param {() => unknown} work */
    const step = (label, work, kind = "") =>
      button(label, () => this.attempt("steps", work), kind, { key: label });
    /** @param {string} label @param {string} warning @param {() => unknown} work */
    const grave = (label, warning, work) =>
      step(label, async () => (await isSure(this.link, label, warning)) && work());
    const withdraw = () => this.#ask("withdraw");
    /** @type {Record<string, Element>} */
    const steps = {
      enter: step("Enter", () => this.#ask("enter"), "primary"),
      start: step("Start", () => this.#ask("start"), "primary"),
      add_ai: step("Add an AI", () => this.#addAi(now)),
      withdraw:
        now.status === "open"
          ? step("Withdraw", withdraw)
          : grave(
              "Withdraw",
              "You forfeit your remaining games, and cannot enter again.",
              withdraw,
            ),
      resume: grave("Go on", "The clocks run again, and whoever is still away will forfeit.", () =>
        this.#ask("resume"),
      ),
      cancel: grave("Call it off", "The tournament will not be played.", () => this.#ask("cancel")),
      end: grave("End it", "It ends now, with no champion.", () =>
        this.#ask("moderate", { action: "end" }),
      ),
    };
    const save = async () => {
      const { lines } = await this.#ask("csv");
      download(`tournament-${now.id}.csv`, "text/csv", `${lines.join("\r\n")}\r\n`);
    };
    return [
      Object.keys(steps).map((name) => now.can?.includes(name) && steps[name]),
      now.status !== "open" && step("Save as CSV", save),
    ];
  }

  /** @param {Tournament} now */
  async #addAi({ game }) {
    const levels = this.link.games.get(game)?.levels.map(capital) ?? [];
    const ai = await showMessage(
      this.link,
      "Add an AI",
      h("p", {}, "How well shall it play?"),
      ...levels,
    );
    if (ai) await this.#ask("enter", { ai });
  }

  /** @param {Tournament} now */
  #standing(now) {
    const { name } = this.link;
    if (now.ties) return section("Bracket", drawBracket(now, now.ties, name));
    if (!now.players.length) return null;
    if (now.status !== "open") {
      const key = "H2H is the points won from those on the same score. S-B is Sonneborn-Berger.";
      return section("Table", drawTable(now.players, name), h("p.quiet.small", {}, key));
    }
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

  /** @param {Tournament} now @param {Message[]} games */
  #games(now, games) {
    const watch = (/** @type {string} */ room) => () =>
      this.attempt("watch", async () => {
        if (room !== this.link.state?.room) await this.link.ask("join", { room, watch: true });
        go(room);
      });
    const rows = games.map(({ round, players, points, room, result }) => {
      const winner = points && players[Number(points[1] > points[0])];
      const ending = points?.[0] === 0.5 ? "Drawn" : say`${isolated(winner ?? "")} won`;
      const score = points?.some(Boolean) ? [ending, !result && ", unplayed"] : "Both absent";
      const outcome = points ? [" · ", score] : !room && " · to come";
      return h(
        "li.row",
        {},
        h(
          "span.row-words",
          {},
          h("strong.clipped", {}, joined(players.map(isolated), " vs ")),
          h("span.quiet.small.clipped", {}, roundName(now, round), outcome),
        ),
        room && button(players.includes(this.link.name) ? "Play" : "Watch", watch(room)),
        result && button("Replay", () => go(`/replay/${result}`), "plain"),
      );
    });
    return h("ul.rows", {}, rows);
  }

  /** @param {Tournament} now */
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
