// What a room, a replay and a practice board share: a game's pane, in a frame that fills the window.

import { h } from "../../dom.js";
import { go, Screen } from "../../screen.js";
import { button, iconButton } from "../../widgets.js";
import { drawPlayArea } from "./play_area.js";

export class GameScreen extends Screen {
  /** @type {AnyPane | null} */
  pane = null;
  heading = "";

  connectedCallback() {
    super.connectedCallback();
    addEventListener("keydown", this.#onKey);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener("keydown", this.#onKey);
  }

  /** What a pane asks for. Gives whether the move was made. @param {Fields} _move */
  async move(_move) {
    return false;
  }

  /** Whether the key was for this screen. @param {string} key */
  press(key) {
    return Boolean(this.pane?.scene.isPlaying && this.pane.press(key));
  }

  back() {
    if (history.length > 1) history.back();
    else go("/", true);
  }

  /** Until there is a pane. @param {Child} [more] Another way on. */
  drawEmpty(label = "Back", more = null) {
    const problem = this.problem("play");
    const way = problem && [problem, button(label, () => this.back(), "primary"), more];
    return h("main.welcome.stack", {}, h("h1", { tabindex: -1 }, this.heading), way);
  }

  /** @param {AnyPane} pane @param {Partial<Record<"corner" | "above" | "board" | "log" | "notes" | "offers" | "tools", Child>>} parts */
  drawFrame(pane, { corner, above, board, log, notes, offers, tools }, backLabel = "Back") {
    const { game } = pane.scene.state;
    const back = iconButton("back", backLabel, () => this.back());
    const controls = [
      this.problem("play") || notes,
      pane.scene.isPlaying && pane.controls(),
      offers,
    ];
    return h(
      "main.room",
      {},
      h("header.bar", {}, back, h("h1.clipped", { tabindex: -1 }, this.heading), corner),
      above,
      drawPlayArea(game, board ?? pane.board()),
      log,
      h(`div.controls.stack.game-${game}`, {}, controls),
      tools,
    );
  }

  #onKey = (/** @type {KeyboardEvent} */ event) => {
    const { key, target, ctrlKey, altKey, metaKey } = event;
    const isTyped = target instanceof HTMLInputElement;
    const isPress = key === "Enter" && target instanceof HTMLButtonElement;
    if (ctrlKey || altKey || metaKey || isTyped || isPress) return;
    if (document.querySelector("dialog[open], .held") || !this.press(key)) return;
    event.preventDefault();
    this.render();
  };
}

/** @param {Child} text */
export const plainStatus = (text) => h("div.status", {}, h("p", { role: "status" }, text));
