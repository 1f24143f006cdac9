// What live play and a replay share: the seats, the game's pane, and its events told at its pace.

import { h } from "../../dom.js";
import { icon } from "../../widgets.js";

const LOG_LINES = 200;

export class EventLog {
  /** @type {{id: number, line: string, isChat: boolean}[]} */
  log = [];
  /** @type {{ms: number, line: string | null | false}[]} One for each of the pane's pending events. */
  #untold = [];
  #timer = 0;
  #lines = 0;

  /** @param {AnyPane} pane @param {() => void} changed */
  constructor(pane, changed) {
    this.pane = pane;
    this.changed = changed;
  }

  /** @param {Scene} scene @param {boolean} paced */
  take(scene, paced) {
    const { pane } = this;
    const wasOver = pane.scene !== scene && Boolean(pane.scene.state.reason);
    const isPaced = paced && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const pauses = scene.events.map((event) => (isPaced ? pane.pauseBefore(event) : 0));
    if (pauses.some(Boolean)) this.#tell(Infinity); // The game has moved on, and so must the screen.
    pane.update(scene);
    pane.pending.push(...scene.events);
    this.#untold.push(
      ...scene.events.map((event, i) => ({ ms: pauses[i], line: pane.sentence(event) })),
    );
    if (!this.#timer) this.#tell(0);
    if (scene.state.reason && !wasOver) this.write(pane.result());
  }

  /** @param {string | null | false | undefined} line */
  write(line, isChat = false) {
    if (line) this.log = [...this.log, { id: this.#lines++, line, isChat }].slice(-LOG_LINES);
  }

  /** @param {number} waitedFor How many of the untold have had their pause. */
  #tell(waitedFor) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (let told = 0; this.#untold.length && (told < waitedFor || !this.#untold[0].ms); told++) {
      this.pane.pending.shift();
      this.write(this.#untold.shift()?.line);
    }
    if (!this.#untold.length) this.pane.told = this.pane.view;
    else {
      this.#timer = setTimeout(() => {
        this.#tell(1);
        this.changed();
      }, this.#untold[0].ms);
    }
  }

  drawLog() {
    const lines = this.log.map(({ id, line, isChat }) =>
      h("p", { key: id, classes: { said: isChat } }, line),
    );
    return h(
      "div.log",
      { role: "log", "aria-label": "What has happened", tabindex: 0 },
      h("div", {}, lines),
    );
  }

  drawSeats() {
    const { scene } = this.pane;
    const seats = scene.state.seats.map(
      (seat, index) => (seat || scene.about.kind !== "table") && this.#seat(index),
    );
    const kind = { sides: scene.about.kind === "board" };
    return h("ul.seats", { classes: kind, "aria-label": "Players" }, seats);
  }

  /** @param {number} index */
  #seat(index) {
    const { pane } = this;
    const { state, about } = pane.scene;
    const seat = state.seats[index];
    const isWaitedFor = state.to_act.includes(index) && !pane.pending.length;
    const score = state.score && `${state.score[index]} won`;
    const notes = [
      seat?.left ? "left" : seat && !seat.online && "away",
      state.rematch?.includes(index) && "ready",
      seat && state.view && pane.figure(index),
      seat && score,
    ];
    const name = seat ? pane.scene.label(index) : "Open seat";
    return h(
      "li.seat",
      { key: index, classes: { active: isWaitedFor, vacant: !seat } },
      pane.badge(index) ?? (seat?.ai && icon("robot")),
      h(
        "span.seat-words",
        {},
        about.kind === "board" && h("span.unseen", {}, `${about.sides[index]}: `),
        h("strong.clipped", {}, pane.scene.oneKeyboard ? `Player ${index + 1}` : name),
        h("span.small.clipped", {}, notes.filter(Boolean).join(" · ")),
      ),
    );
  }
}
