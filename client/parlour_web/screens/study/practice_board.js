// What the analysis board, a puzzle and a drill share: a game's pane, with no room around it.

import { h } from "../../dom.js";
import { loadPane } from "../../games/catalogue.js";
import { Scene } from "../../games/scene.js";
import { GameScreen, plainStatus } from "../rooms/frame.js";

export class PracticeBoard extends GameScreen {
  /** @param {Link} link @param {string} game @param {string} heading */
  constructor(link, game, heading) {
    super(link);
    this.game = game;
    this.heading = heading;
  }

  /** As if one person were playing every side. @param {unknown} view @param {number} mover @param {number[] | null} [winners] */
  async present(view, mover, winners, isStill = false) {
    const Pane = await loadPane(this.game);
    const about = /** @type {Reply.Description} */ (this.link.games.get(this.game));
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
      : {
          status: isStill ? "replay" : "playing",
          to_act: isStill ? [] : [mover],
          winners: null,
          reason: null,
        };
    this.pane = new Pane(new Scene(about, { type: "state", ...state, ...ending }), this);
  }

  /** @returns {{corner?: Child, status?: Child, notes?: Child, tools?: Child}} */
  parts() {
    return {};
  }

  draw() {
    document.title = `${this.heading} · Parlour`;
    if (!this.pane) return this.drawEmpty();
    const { corner, status, notes, tools } = this.parts();
    return this.drawFrame(this.pane, {
      corner: h("span.quiet", {}, corner),
      above: plainStatus(status),
      notes,
      tools: h("div.tools", { "data-repeats": true }, tools),
    });
  }
}
