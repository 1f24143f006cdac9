// What every screen and sheet is: an element that draws itself anew whenever the server speaks.

import { drawAlerts } from "./alerts.js";
import { h, patch } from "./dom.js";
import { Refusal } from "./link.js";
import { button, field, form, iconButton } from "./widgets.js";

const MS_BETWEEN_TICKS = 500;

export class Screen extends HTMLElement {
  /** Whether a request of this screen's is in flight. A second tap then does nothing. */
  isBusy = false;
  #problem = { where: "", text: "", isOfLink: false };
  #loads = 0;
  #tick = 0;
  /** @type {() => unknown} */
  #stopListening = () => {};

  /** @param {Link} link */
  constructor(link) {
    super();
    this.link = link;
  }

  connectedCallback() {
    this.#stopListening = this.link.listen((message) => {
      if (message.type === "link" && this.link.status === "online") {
        if (this.#problem.isOfLink) this.forgetProblem();
        this.load();
      }
      this.hear(message);
      if (!(this.isBusy && message.ref)) this.render(); // An attempt draws its own answer.
    });
    if (this.link.status === "online") this.load();
    this.render();
  }

  disconnectedCallback() {
    this.#stopListening();
  }

  /** For a clock, from `draw`. */
  redrawSoon() {
    clearTimeout(this.#tick);
    this.#tick = setTimeout(() => this.render(), MS_BETWEEN_TICKS);
  }

  /** Ask for what is to be shown: at first, and after each reconnection. */
  load() {}

  /** @param {Heard} _message */
  hear(_message) {}

  /** @returns {Child} */
  draw() {
    return [];
  }

  render() {
    this.setAttribute("aria-busy", String(this.isBusy));
    if (this.isConnected) patch(this, this.draw());
  }

  /**
   * Do what the player asked for. If it fails, the reason is shown at `problem(where)`.
   * @template T @param {string} where @param {() => T | Promise<T>} work
   */
  async attempt(where, work) {
    if (this.isBusy) return undefined;
    this.isBusy = true;
    this.forgetProblem();
    this.setAttribute("aria-busy", "true");
    try {
      return await work();
    } catch (error) {
      this.complain(where, error);
      return undefined;
    } finally {
      this.isBusy = false;
      this.render();
    }
  }

  /**
   * Fetch what is to be shown. Only the latest counts, however the answers overtake each other.
   * @template T @param {string} where @param {() => Promise<T>} fetch @param {(found: T) => void} take
   */
  async loadLatest(where, fetch, take) {
    const load = ++this.#loads;
    this.forgetProblem();
    try {
      const found = await fetch();
      if (load === this.#loads) take(found);
      this.render();
    } catch (error) {
      if (load === this.#loads) this.complain(where, error);
    }
  }

  /** @param {string} where @param {unknown} error */
  complain(where, error) {
    const isOfLink = error instanceof Refusal && error.code === "link_lost";
    this.#problem = {
      where,
      text: error instanceof Error ? error.message : String(error),
      isOfLink,
    };
    this.render();
  }

  forgetProblem() {
    this.#problem = { where: "", text: "", isOfLink: false };
  }

  /** @param {string} where */
  problem(where) {
    return this.#problem.where === where && h("p.problem", { role: "alert" }, this.#problem.text);
  }
}

/** @returns {number} */
const sheetsOpen = () => history.state?.sheets ?? 0;

/** A dialog: from the bottom of a phone, or in the middle of a desktop. */
export class Sheet extends Screen {
  /** @type {Child} */
  heading = "";

  #depth = 0;
  /** @type {string | null} */
  #answer = null;

  /** It is a step in the history, so that Back closes it. @returns {Promise<string>} What it was closed with. */
  open() {
    this.#depth = sheetsOpen() + 1;
    history.pushState({ sheets: this.#depth }, "");
    document.body.append(this);
    const dialog = /** @type {HTMLDialogElement} */ (this.firstElementChild);
    const onBack = () => sheetsOpen() < this.#depth && dialog.close();
    addEventListener("popstate", onBack);
    dialog.showModal();
    return new Promise((resolve) => {
      dialog.addEventListener("close", () => {
        removeEventListener("popstate", onBack);
        this.remove();
        resolve(this.#answer ?? "");
      });
    });
  }

  close(answer = "") {
    if (this.#answer !== null) return;
    this.#answer = answer;
    if (sheetsOpen() === this.#depth) history.back();
    else this.querySelector("dialog")?.close();
  }

  /** @returns {Child} */
  body() {
    return [];
  }

  draw() {
    const onclick = (/** @type {Event} */ event) =>
      event.target === event.currentTarget && this.close();
    const oncancel = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.close();
    };
    const id = `${this.localName}-heading`;
    return h(
      "dialog.sheet",
      { onclick, oncancel, "aria-labelledby": id },
      h(
        "div.sheet-head",
        {},
        h("h2", { id }, this.heading),
        iconButton("close", "Close", () => this.close()),
      ),
      h("div.sheet-body.stack", { tabindex: 0, role: "group", "aria-labelledby": id }, this.body()),
      drawAlerts(this.link), // All that is outside a dialog is out of reach.
    );
  }
}

class Message extends Sheet {
  /** @type {Child} */
  content = "";
  /** @type {string[]} */
  answers = [];

  /** @returns {Child} */
  body() {
    const kind = (/** @type {number} */ index) =>
      index === this.answers.length - 1 ? "primary" : "";
    const buttons = this.answers.map((text, index) =>
      button(text, () => this.close(text), kind(index)),
    );
    return [this.content, buttons.length > 0 && h("div.buttons", {}, buttons)];
  }
}
customElements.define("parlour-message", Message);

/**
 * Gives the answer that was chosen, or nothing.
 * @param {Link} link @param {string} heading @param {Child} content @param {string[]} answers
 */
export function showMessage(link, heading, content, ...answers) {
  return Object.assign(new Message(link), { heading, content, answers }).open();
}

/** @param {Link} link @param {string} verb @param {Child} text */
export async function isSure(link, verb, text) {
  return (await showMessage(link, `${verb}?`, h("p", {}, text), "Not now", verb)) === verb;
}

/**
 * Asks for one line, until `send` takes it.
 * @param {Link} link @param {string} heading @param {string} text
 * @param {string} label @param {(typed: string) => Promise<unknown>} send @param {object} [attributes]
 */
export function askForLine(link, heading, text, label, send, attributes = {}) {
  const sheet = new Message(link);
  /** @param {Record<string, string>} typed */
  const submit = ({ line }) =>
    sheet.attempt("line", () => send(line.trim()).then(() => sheet.close("sent")));
  sheet.heading = heading;
  sheet.body = () => [
    form(
      submit,
      text && h("p", {}, text),
      field(label, { name: "line", maxlength: 40, autofocus: true, ...attributes }),
      sheet.problem("line"),
      h("button.button.primary", {}, "Done"),
    ),
  ];
  return sheet.open();
}

/** @param {string} hash @param {boolean} [replacing] So that Back does not lead here again. */
export function go(hash, replacing = false) {
  if (replacing || sheetsOpen()) location.replace(`#${hash}`);
  else location.hash = hash;
}
