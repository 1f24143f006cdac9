// Being in a room. Back and reload only look away from it: nothing but Leave gives up a seat.

import { h, isolated } from "../../dom.js";
import { loadPane, rulesOf } from "../../games/catalogue.js";
import { Scene } from "../../games/scene.js";
import { recall, remember } from "../../memory.js";
import { phrase } from "../../phrases.js";
import { go, showMessage } from "../../screen.js";
import { button, icon, iconButton, tool } from "../../widgets.js";
import { Invitation, qrCode, shareButton, waysIn } from "../lobby/invitation.js";
import { join } from "../lobby/lobby.js";
import { briefLine } from "../tournaments/tables.js";
import { addAi, here, leave, resign } from "./actions.js";
import { ChatSheet } from "./chat.js";
import { EventLog } from "./event_log.js";
import { GameScreen } from "./frame.js";
import { drawOffers } from "./offers.js";
import { drawStatus } from "./status.js";
import { signalTurn } from "./turn_signal.js";

export class Room extends GameScreen {
  /** @type {EventLog | null} */
  #events = null;
  /** @type {string} A hint, a remark of the coach's, or the latest line of chat. */
  #note = "";
  /** @type {Awaited<ReturnType<typeof waysIn>> | undefined} */
  #ways;
  #lastHeard = 0;
  #unread = 0;
  #isNewToIt = false;
  #heardAt = 0;
  #coached = { right: 0, of: 0 };
  #isClosed = false;
  #tournament = 0;

  /** @param {Link} link @param {string} code */
  constructor(link, code) {
    super(link);
    this.code = code;
    this.dataset.room = code;
    this.heading = `Room ${code}`;
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    const { title } = document;
    signalTurn("", false);
    document.title = title;
  }

  load() {
    const { state, parked, slowGames } = this.link;
    const isKept = [state?.room, ...parked, ...slowGames.map(({ room }) => room)].includes(
      this.code,
    );
    // Back or a reload must not seat the player in a room that they have left.
    if (!this.#events && history.state?.hasEntered && !isKept)
      this.complain("play", phrase("room.left"));
    else if (!this.#events) this.attempt("play", () => this.#enter());
    else if (this.link.state?.room !== this.code)
      this.#showGone("This room has gone, or your place in it was given up while you were away.");
  }

  /** @param {Heard} message */
  hear(message) {
    if (message.type === "left" && message.why) {
      this.#isClosed = true;
      this.#showGone(message.why);
    }
    if (!("room" in message) || message.room !== this.code || !this.#events) return;
    if (message.type === "chat") this.#hearChat(this.#events, message, true);
    if (message.type === "state") this.#take(this.#events, this.#events.pane.scene.next(message));
  }

  back() {
    go("/", !this.#events);
  }

  draw() {
    const events = this.#events;
    if (!events) return this.drawEmpty("Back to the lobby", this.#otherWayOn());
    const { pane } = events;
    const { state, about } = pane.scene;
    signalTurn(about.title, pane.scene.isMyTurn);
    const event = this.link.followed.get(state.tournament ?? 0);
    if (state.time_left || event?.time_left) this.redrawSoon();
    this.heading =
      (event && briefLine(event)) ||
      (state.tournament ? `Tournament ${state.tournament}` : about.title);
    const invite = () => new Invitation(this.link, this.code).open();
    const label = { "aria-label": `Invite to room ${this.code}` };
    const parts = {
      corner: state.tournament
        ? iconButton("cup", "The table", () => go(`/tournament/${state.tournament}`))
        : !recall().solo && button([icon("qr"), this.code], invite, "pill", label),
      above: [events.drawSeats(), drawStatus(pane, this.#heardAt)],
      board: state.view ? null : this.#waiting(),
      log: events.drawLog(),
      notes: this.#note ? h("p.note", { role: "status" }, this.#note) : this.#lessonOffer(state),
      offers: [
        !state.view && this.#ways && shareButton(this.link, this.#ways.url),
        drawOffers(this, pane),
      ],
      tools: h("div.tools", { role: "group", "aria-label": "In this room" }, this.#tools(events)),
    };
    return this.drawFrame(pane, parts, "Lobby. Your seat is kept");
  }

  /** What a pane asks of its room. @param {Fields} move */
  async move(move) {
    const pane = this.#events?.pane;
    if (!pane?.scene.isPlaying) return false;
    if (!pane.scene.isMyTurn && pane.scene.about.kind !== "table") {
      this.complain("play", phrase("room.not_your_turn"));
      return false;
    }
    if (!this.isBusy) this.#note = "";
    const made = await this.attempt("play", async () => {
      const isCoached =
        recall().coach && pane.scene.can("hint") && pane.decisions.includes(String(move.action));
      const { acted } = pane.scene.state;
      const best =
        isCoached && (await this.link.ask("hint", { room: this.code, move }).catch(() => null));
      // The game may have moved on while the hint was on its way.
      if (this.link.state?.room !== this.code || this.link.state.acted !== acted) return false;
      // Out of turn it is sent only once, since after a dropped link the table may be another.
      const { applied } = await (pane.scene.isMyTurn
        ? this.link.move(move)
        : this.link.ask("move", { room: this.code, move, n: acted }));
      if (best && applied) this.#coach(pane, best);
      return applied;
    });
    return Boolean(made);
  }

  /** @param {string} why */
  #showGone(why) {
    this.#tournament = this.pane?.scene.state.tournament ?? this.#tournament;
    this.heading = this.#tournament ? "Tournament" : `Room ${this.code}`;
    this.#events = this.pane = null;
    this.complain("play", why);
  }

  #otherWayOn() {
    if (this.#tournament) return button("The table", () => go(`/tournament/${this.#tournament}`));
    const again = button("Join again", () => this.attempt("play", () => this.#enter()));
    return history.state?.hasEntered && !this.#isClosed && again;
  }

  async #enter() {
    if (this.link.state?.room !== this.code) await join(this.link, this.code);
    const about = this.link.games.get(this.link.state?.game ?? "");
    const PaneOfGame = await loadPane(about?.name ?? "");
    const { state } = this.link;
    if (!state || !about) return;
    this.#isNewToIt = this.link.lessonOffer === this.code;
    this.link.lessonOffer = "";
    history.replaceState({ ...history.state, hasEntered: true }, "");
    const scene = new Scene(about, state);
    this.pane = new PaneOfGame(scene, this);
    this.#events = new EventLog(this.pane, () => this.render());
    for (const line of this.link.chat) this.#hearChat(this.#events, line, false);
    this.#take(this.#events, scene);
    this.render();
    this.querySelector("h1")?.focus();
  }

  /** @param {EventLog} events @param {Scene} scene */
  #take(events, scene) {
    const before = events.pane.scene;
    this.#heardAt = performance.now();
    if (scene.isMyTurn !== before.isMyTurn) this.forgetProblem();
    for (const line of scene.state.chat ?? []) this.#hearChat(events, line, true);
    const { notice } = scene.state;
    if (this.#note === before.state.notice) this.#note = "";
    if (notice && (!this.#note || notice !== before.state.notice)) this.#note = notice;
    if (scene.events.some(({ what }) => what === "declined")) this.#note = phrase("did.declined");
    events.take(scene, before !== scene);
    if (!scene.state.view && !this.#ways) {
      waysIn(this.link, this.code).then(
        (ways) => {
          this.#ways = ways;
          this.render();
        },
        () => {},
      );
    }
  }

  /** @param {EventLog} events @param {Reply.Chat} line @param {boolean} isNew */
  #hearChat(events, { id = 0, name, text }, isNew) {
    if (id <= this.#lastHeard) return; // After a reconnection the recent lines come again.
    this.#lastHeard = id;
    const said = `${isolated(name)}: ${isolated(text)}`;
    events.write(said, true);
    if (!isNew || document.querySelector("parlour-chat")) return;
    this.#unread++;
    this.#note = said;
  }

  /** @param {AnyPane} pane @param {Reply.Hint} hint */
  #coach(pane, { fault, move }) {
    this.#coached = { right: this.#coached.right + Number(!fault), of: this.#coached.of + 1 };
    const score = phrase("coach.score", this.#coached);
    this.#note = fault ? `${pane.withNames(fault, { better: move })} ${score}` : score;
  }

  /** A first move turns it down too. @param {Reply.State} state */
  #lessonOffer({ game, acted }) {
    if (!this.#isNewToIt || acted) return null;
    const decline = () => {
      this.#isNewToIt = false;
      this.render();
    };
    const learn = button("Learn", () => go(`/study/lesson/${game}`), "plain");
    return h(
      "div.note.offer",
      {},
      h("span", {}, phrase("lesson.offer")),
      learn,
      iconButton("close", "No lesson", decline),
    );
  }

  #waiting() {
    return h(
      "div.waiting.stack",
      {},
      this.#ways && qrCode(this.#ways.rows),
      h("p.quiet", {}, "A friend scans this, or types"),
      h("p.code", {}, this.code),
    );
  }

  /** @param {EventLog} events */
  #tools(events) {
    const { link } = this;
    const { pane } = events;
    const { scene } = pane;
    const attempting = (/** @type {() => unknown} */ work) => () => this.attempt("play", work);
    const rules = () =>
      rulesOf(scene.about, scene.state.view ?? {}).map((text) => h("p", {}, text));
    const talk = () => {
      this.#unread = 0;
      this.#note = "";
      this.render();
      new ChatSheet(link, events).open();
    };
    const switchCoach = () => {
      remember({ coach: !recall().coach });
      this.#note = phrase(recall().coach ? "coach.on" : "coach.off");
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
          attempting(() => addAi(link, scene.about.name)),
        ),
      !recall().solo && tool("chat", "Chat", talk, { "data-count": this.#unread || null }),
      scene.can("takeback") &&
        scene.state.takeback === undefined &&
        tool(
          "undo",
          "Undo",
          attempting(() => link.ask("takeback", here(link))),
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

  /** @param {AnyPane} pane */
  async #hint(pane) {
    const { acted } = pane.scene.state;
    const { move, reason, shows } = await this.link.ask("hint", here(this.link));
    if (pane.scene.state.acted !== acted) return;
    this.#note = phrase("hint", { move: pane.moveName(move), reason });
    pane.suggest(move);
    pane.pointOut(shows);
  }
}
customElements.define("parlour-room", Room);
