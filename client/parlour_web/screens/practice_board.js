// What the analysis board, a puzzle and a drill share: a game's pane, with no room around it.

import { h } from "../dom.js";
import { loadPane } from "../games/catalogue.js";
import { Scene } from "../games/scene.js";
import { go, Screen } from "../screen.js";
import { button, iconButton } from "../widgets.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("../types.js").Message} Message */

export class PracticeBoard extends Screen {
  /** @type {import("../games/pane.js").Pane | null} */
  pane = null;

  /** @param {import("../link.js").Link} link @param {string} game @param {string} heading */
  constructor(link, game, heading) {
    super(link);
    this.game = game;
    this.heading = heading;
  }

  connectedCallback() {
    super.connectedCallback();
    addEventListener("keydown", this.#press);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener("keydown", this.#press);
  }

  /** @param {Message} _move */
  async move(_move) {
    return false;
  }

  /** As if one person were playing every side. @param {Message} view @param {number} mover @param {number[]} [winners] */
  async present(view, mover, winners) {
    const Pane = await loadPane(this.game);
    const about = /** @type {import("../types.js").Description} */ (this.link.games.get(this.game));
    const seats = Array(about.kind === "board" ? 2 : 1).fill({ name: "You", online: true });
    const state = {
      room: "",
      game: this.game,
      version: 0,
      seats,
      you: mover,
      acted: 0,
      view,
      events: [],
    };
    const ending = winners
      ? { status: "over", to_act: [], winners, reason: winners.length ? "won" : "draw" }
      : { status: "playing", to_act: [mover], winners: null, reason: null };
    this.pane = new Pane(new Scene(about, { ...state, ...ending }), this);
  }

  /** @returns {{corner?: Child, status?: Child, notes?: Child, tools?: Child}} */
  parts() {
    return {};
  }

  draw() {
    const { pane } = this;
    const back = () => (history.length > 1 ? history.back() : go("/study", true));
    document.title = `${this.heading} · Parlour`;
    if (!pane) {
      const problem = this.problem("play");
      return h(
        "main.welcome.stack",
        {},
        h("h1", { tabindex: -1 }, this.heading),
        problem && [problem, button("Back", back)],
      );
    }
    const { corner, status, notes, tools } = this.parts();
    return h(
      "main.room",
      { classes: { [pane.scene.about.kind]: true, practice: true } },
      h(
        "header.bar",
        {},
        iconButton("back", "Back", back),
        h("h1.clipped", { tabindex: -1 }, this.heading),
        h("span.quiet", {}, corner),
      ),
      h("div.status", {}, h("p", { role: "status" }, status)),
      h("div.play", {}, pane.board()),
      h(
        "div.controls.stack",
        {},
        this.problem("play") || notes,
        pane.scene.isPlaying && pane.controls(),
      ),
      h("div.tools", { "data-repeats": true }, tools),
    );
  }

  #press = (/** @type {KeyboardEvent} */ event) => {
    const isTaken =
      event.ctrlKey || event.altKey || event.metaKey || document.querySelector("dialog[open]");
    if (isTaken || (event.key === "Enter" && event.target instanceof HTMLButtonElement)) return;
    if (this.pane?.scene.isPlaying && this.pane.press(event.key)) event.preventDefault();
    this.render();
  };
}
