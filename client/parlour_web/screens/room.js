// Being in a room. Back and reload only look away from it: nothing but Leave gives up a seat.

import { h, isolated, say } from "../dom.js";
import { loadPane, rulesOf } from "../games/catalogue.js";
import { Scene } from "../games/scene.js";
import { recall, remember } from "../memory.js";
import { go, Screen, showMessage } from "../screen.js";
import { button, icon, iconButton, tool } from "../widgets.js";
import { cue } from "./cues.js";
import { noteResult } from "./levels.js";
import { join } from "./lobby.js";
import { addAi, askRoom, leave, resign } from "./room_actions.js";
import { drawOffers } from "./room_offers.js";
import { drawStatus } from "./room_status.js";
import { Invitation, qrCode, waysIn } from "./sharing.js";
import { Stage } from "./stage.js";
import { Talk } from "./talk.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("../types.js").Message} Message */
/** @typedef {import("../games/pane.js").Pane} Pane */

export class Room extends Screen {
  /** @type {Stage | null} */
  #stage = null;
  /** @type {Child} A hint, a remark of the coach's, or the latest line of chat. */
  #note = null;
  /** @type {string[] | null} */
  #qr = null;
  #lastHeard = 0;
  #unread = 0;
  #heardAt = 0;
  #ticking = 0;
  #coached = { right: 0, of: 0 };

  /** @param {import("../link.js").Link} link @param {string} code */
  constructor(link, code) {
    super(link);
    this.code = code;
  }

  connectedCallback() {
    super.connectedCallback();
    addEventListener("keydown", this.#press);
    this.#ticking = setInterval(
      () => this.#stage?.pane.scene.state.time_left && this.render(),
      500,
    );
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener("keydown", this.#press);
    clearInterval(this.#ticking);
    const { title } = document;
    cue("", false);
    document.title = title;
  }

  load() {
    if (!this.#stage) this.attempt("enter", () => this.#enter());
    else if (this.link.state?.room !== this.code) {
      this.#stage = null;
      this.complain(
        "enter",
        "This room has gone, or your place in it was given up while you were away.",
      );
    }
  }

  /** @param {any} message */
  hear(message) {
    if (message.type === "left" && message.why) {
      this.#stage = null;
      this.complain("enter", message.why);
    }
    if (message.room !== this.code || !this.#stage) return;
    if (message.type === "chat") this.#hearChat(this.#stage, message, true);
    if (message.type === "state") this.#take(this.#stage, this.#stage.pane.scene.next(message));
  }

  draw() {
    const stage = this.#stage;
    if (!stage) {
      const problem = this.problem("enter");
      const back = button("Back to the lobby", () => go("/", true), "primary");
      return h(
        "main.welcome.stack",
        {},
        h("h1", { tabindex: -1 }, `Room ${this.code}`),
        problem && [problem, back],
      );
    }
    const { pane } = stage;
    const { state, about } = pane.scene;
    cue(about.title, pane.scene.isMyTurn);
    const invite = () => new Invitation(this.link, this.code).open();
    return h(
      "main.room",
      { classes: { [about.kind]: true } },
      h(
        "header.bar",
        {},
        iconButton("back", "Lobby. Your seat is kept", () => go("/")),
        h(
          "h1.clipped",
          { tabindex: -1 },
          state.tournament ? `Tournament ${state.tournament}` : about.title,
        ),
        !recall().solo &&
          button([icon("qr"), this.code], invite, "pill", {
            "aria-label": `Invite to room ${this.code}`,
          }),
      ),
      stage.drawSeats(),
      drawStatus(pane, this.#heardAt),
      h("div.play", {}, state.view ? pane.board() : this.#waiting()),
      stage.drawLog(),
      h(
        "div.controls.stack",
        {},
        this.problem("play") || (this.#note && h("p.note", { role: "status" }, this.#note)),
        pane.scene.isPlaying && pane.controls(),
        drawOffers(this, pane),
      ),
      h("div.tools", { role: "group", "aria-label": "In this room" }, this.#tools(stage)),
    );
  }

  /** What a pane asks of its room. @param {Message} move */
  async move(move) {
    const pane = this.#stage?.pane;
    if (!pane?.scene.isPlaying) return false;
    if (!this.isBusy) this.#note = null;
    const made = await this.attempt("play", async () => {
      const isCoached =
        recall().coach && pane.scene.can("hint") && pane.decisions.includes(move.action);
      const { acted } = pane.scene.state;
      const best = isCoached && (await askRoom(this.link, "hint").catch(() => null));
      // The game may have moved on while the hint was on its way.
      if (this.link.state?.room !== this.code || this.link.state.acted !== acted) return false;
      const { applied } = await this.link.move(move);
      if (best && applied) this.#coach(pane, move, best);
      return applied;
    });
    return Boolean(made);
  }

  async #enter() {
    if (this.link.state?.room !== this.code) await join(this.link, this.code);
    const about = this.link.games.get(this.link.state?.game ?? "");
    const PaneOfGame = await loadPane(about?.name ?? "");
    const { state } = this.link;
    if (!state || !about) return;
    const scene = new Scene(about, state);
    this.#stage = new Stage(new PaneOfGame(scene, this), () => this.render());
    for (const line of this.link.chat) this.#hearChat(this.#stage, line, false);
    this.#take(this.#stage, scene);
    this.render();
    this.querySelector("h1")?.focus();
  }

  /** @param {Stage} stage @param {Scene} scene */
  #take(stage, scene) {
    const before = stage.pane.scene;
    this.#heardAt = performance.now();
    if (scene.isMyTurn !== before.isMyTurn) this.forgetProblem();
    for (const line of scene.state.chat ?? []) this.#hearChat(stage, line, true);
    const { notice } = scene.state;
    if (this.#note === before.state.notice) this.#note = null;
    if (notice && (!this.#note || notice !== before.state.notice)) this.#note = notice;
    if (before.isPlaying && scene.state.reason) this.#note = noteResult(scene) || this.#note;
    const isUnchanged = JSON.stringify(before.state.view) === JSON.stringify(scene.state.view);
    if (before.state.takeback !== undefined && scene.state.takeback === undefined && isUnchanged)
      this.#note = "The takeback is declined.";
    stage.take(scene, before !== scene);
    if (!scene.state.view && !this.#qr) {
      waysIn(this.link, this.code).then(
        ({ rows }) => {
          this.#qr = rows;
          this.render();
        },
        () => {},
      );
    }
  }

  /** @param {Stage} stage @param {import("../types.js").ChatLine} line @param {boolean} isNew */
  #hearChat(stage, { id, name, text }, isNew) {
    if (id <= this.#lastHeard) return; // After a reconnection the recent lines come again.
    this.#lastHeard = id;
    const said = () => say`${h("strong", {}, isolated(name))}: ${isolated(text)}`;
    stage.write(said, true);
    if (!isNew || document.querySelector("parlour-talk")) return;
    this.#unread++;
    this.#note = said;
  }

  /** @param {Pane} pane @param {Message} move @param {Message} best */
  #coach(pane, move, best) {
    const sound = [best.move, ...(best.sound ?? [])];
    const wasRight = sound.some(({ action, take }) => action === move.action && take === move.take);
    this.#coached = { right: this.#coached.right + Number(wasRight), of: this.#coached.of + 1 };
    const score = `${this.#coached.right} of ${this.#coached.of} right.`;
    const { values = {} } = best;
    const cost = move.take ? -values.insurance : values[best.move.action] - values[move.action];
    const price = `That costs ${(100 * cost).toFixed(1)}% of the bet.`;
    this.#note = wasRight
      ? `Coach: yes. ${score}`
      : `Coach: better was ${pane.moveName(best.move)}. ${price} ${best.reason} ${score}`;
  }

  #waiting() {
    return h(
      "div.waiting.stack",
      {},
      this.#qr && qrCode(this.#qr),
      h("p.quiet", {}, "A friend scans this, or types"),
      h("p.code", {}, this.code),
    );
  }

  /** @param {Stage} stage */
  #tools(stage) {
    const { link } = this;
    const { pane } = stage;
    const { scene } = pane;
    const attempting = (/** @type {() => unknown} */ work) => () => this.attempt("play", work);
    const rules = () =>
      rulesOf(scene.about, scene.state.view ?? {}).map((text) => h("p", {}, text));
    const talk = () => {
      this.#unread = 0;
      this.#note = null;
      this.render();
      new Talk(link, stage).open();
    };
    const switchCoach = () => {
      remember({ coach: !recall().coach });
      this.#note = recall().coach ? "The coach is on, wherever hints are allowed." : null;
      this.render();
    };
    const isAlone = !(scene.hasOthers || scene.state.tournament);
    const mayHint = scene.isPlaying && (scene.can("hint") || isAlone);
    return [
      tool("rules", "Rules", () => showMessage(link, scene.about.title, rules())),
      mayHint &&
        tool(
          "hint",
          "Hint",
          attempting(() => this.#hint(pane)),
        ),
      scene.isPlaying &&
        pane.decisions.length > 0 &&
        tool("coach", "Coach", switchCoach, { "aria-pressed": Boolean(recall().coach) }),
      scene.can("invite") &&
        scene.state.view &&
        tool(
          "robot",
          "Add AI",
          attempting(() => addAi(link, scene.about.levels)),
        ),
      !recall().solo && tool("chat", "Chat", talk, { "data-count": this.#unread || null }),
      scene.can("takeback") &&
        scene.state.takeback === undefined &&
        tool(
          "undo",
          "Undo",
          attempting(() => askRoom(link, "takeback")),
        ),
      scene.can("resign") &&
        tool(
          "flag",
          "Resign",
          attempting(() => resign(link)),
        ),
      tool(
        "leave",
        "Leave",
        attempting(() => leave(link, pane)),
      ),
    ];
  }

  /** @param {Pane} pane */
  async #hint(pane) {
    const { acted } = pane.scene.state;
    const { move, reason } = await askRoom(this.link, "hint");
    if (pane.scene.state.acted !== acted) return;
    this.#note = `Hint: ${pane.moveName(move)}. ${reason}`;
    pane.suggest(move);
  }

  #press = (/** @type {KeyboardEvent} */ event) => {
    const pane = this.#stage?.pane;
    const isForUs = !(
      event.ctrlKey ||
      event.altKey ||
      event.metaKey ||
      event.target instanceof HTMLInputElement
    );
    if (!(isForUs && pane?.scene.isPlaying) || document.querySelector("dialog[open], .held"))
      return;
    if (event.key === "Enter" && event.target instanceof HTMLButtonElement) return;
    if (pane.press(event.key)) event.preventDefault();
    this.render();
  };
}
customElements.define("parlour-room", Room);
