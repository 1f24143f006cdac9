// Opening a game that is pasted or chosen as a file.

import { h } from "../../dom.js";
import { readNumber } from "../../games/numbers.js";
import { Sheet } from "../../screen.js";
import { field, form } from "../../widgets.js";

const BYTES_IN_A_PIECE = 8000;
const MOST_CHARACTERS = 2_000_000;
const TOO_LONG = "A text has at most 2,000,000 characters.";
/** Only the server reads games. @param {Link} link @param {string} text */
async function upload(link, text) {
  const chars = [...text];
  if (chars.length > MOST_CHARACTERS) throw new Error(TOO_LONG);
  for (let [at, after] = [0, 0]; at < chars.length || !after; after++) {
    let size = BYTES_IN_A_PIECE - 100;
    const piece = () => chars.slice(at, at + size).join("");
    while (new Blob([JSON.stringify(piece())]).size > BYTES_IN_A_PIECE)
      size = Math.floor(0.8 * size);
    await link.ask("upload", { text: piece(), after });
    at += size;
  }
}

export class OpenText extends Sheet {
  heading = "Open a game or a position";
  #count = 0;

  /** @param {Link} link @param {string} game @param {string} position The one that is shown. @param {(text: string) => Promise<unknown>} show */
  constructor(link, game, position, show) {
    super(link);
    this.game = game;
    this.position = position;
    this.show = show;
  }

  body() {
    const which = `Which of the ${this.#count} games?`;
    return form(
      (typed, sent) => this.attempt("open", () => this.#open(typed, sent)),
      h(
        "label.field",
        {},
        h("span", {}, "Paste it here"),
        h("textarea", { name: "text", rows: 3, spellcheck: "false" }),
      ),
      field("Or choose a file", { type: "file" }),
      this.#count > 1 && field(which, { name: "number", placeholder: "1", inputmode: "numeric" }),
      this.problem("open"),
      h("button.button.primary", {}, "Open it"),
      h(
        "p.way",
        {},
        h("span.quiet.small", {}, "The present position, to copy"),
        h("code", {}, this.position),
      ),
    );
  }

  /** @param {Record<string, string>} typed @param {HTMLFormElement} sent */
  async #open({ text, number }, sent) {
    const file = /** @type {HTMLInputElement} */ (sent.querySelector("[type=file]")).files?.[0];
    if (file && file.size > 4 * MOST_CHARACTERS) throw new Error(TOO_LONG);
    await upload(this.link, file ? await file.text() : text);
    const pick = (/** @type {number | undefined} */ number) =>
      this.link.ask("pick", { game: this.game, number });
    let picked = await pick(undefined);
    this.#count = picked.count;
    if (picked.count > 1 && number === undefined) return;
    if (picked.count > 1)
      picked = await pick(
        Math.max(0, await readNumber(this.link, number || "1", "The game's number")),
      );
    await this.show(picked.text);
    this.close();
  }
}
customElements.define("parlour-open-text", OpenText);
