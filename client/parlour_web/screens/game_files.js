// Games that are downloaded, and ones that are pasted or chosen as a file.

import { h } from "../dom.js";
import { readWhole } from "../games/numbers.js";
import { Sheet, showMessage } from "../screen.js";
import { download, field, form } from "../widgets.js";

/** @typedef {import("../link.js").Link} Link */

const MOST_BYTES = 4000;
const LARGEST_FILE = 2_000_000;
/** By button: the format, the file's ending, and its type. @type {Record<string, string[]>} */
const FORMATS = {
  CSV: ["csv", "csv", "text/csv"],
  JSON: ["json", "json", "application/json"],
  Notation: ["text", "txt", "text/plain"],
};

/** One game, or all the player's. @param {Link} link @param {number} [id] */
export async function downloadGames(link, id) {
  const question = h("p", {}, "In which form? Notation is for games on the two boards.");
  const chosen = await showMessage(link, "Download", question, ...Object.keys(FORMATS));
  if (!chosen) return;
  const [format, ending, type] = FORMATS[chosen];
  /** @type {string[]} */
  const lines = [];
  let page = { lines, next: undefined };
  do {
    page = await link.ask("exports", { format, id, after: page.next });
    lines.push(...page.lines);
  } while (page.next);
  if (!lines.length) throw new Error("There is no finished game on a board to download.");
  const text = format === "json" ? `[\n${lines.join(",\n")}\n]` : lines.join("\n");
  download(
    `parlour-${id ?? "games"}.${ending}`,
    type,
    `${format === "csv" ? "\ufeff" : ""}${text}\n`,
  );
}

/** Each game of a text, also of the CSV and the JSON that Parlour writes. @param {string} text */
function gamesIn(text) {
  if (/^\s*\[\s*\{/.test(text))
    return JSON.parse(text).flatMap((/** @type {{notation?: string}} */ row) => row.notation ?? []);
  if (/^\s*"?id\W/i.test(text))
    return [...text.matchAll(/"(\[Game .*)"\s*$/gm)].map((found) => found[1].replaceAll('""', '"'));
  const ends = /([^\]\s])\s*\n\s*(?=\[)|((?:^|\s)(?:1-0|0-1|1\/2-1\/2|½-½|\*))\s+(?=\S)/g;
  return text
    .replace(/\{[^{}"]*\}/g, " ")
    .replace(ends, "$1$2\0")
    .split("\0");
}

export class OpenText extends Sheet {
  heading = "Open a game or a position";
  /** @type {string[]} */
  #games = [];

  /** @param {Link} link @param {string} position The one that is shown. @param {(text: string) => Promise<unknown>} show */
  constructor(link, position, show) {
    super(link);
    this.position = position;
    this.show = show;
  }

  body() {
    const which = `Which of the ${this.#games.length} games?`;
    return form(
      (typed, sent) => this.attempt("open", () => this.#open(typed, sent)),
      h(
        "label.field",
        {},
        h("span", {}, "Paste it here"),
        h("textarea", { name: "text", rows: 3, spellcheck: "false" }),
      ),
      field("Or choose a file", { type: "file" }),
      this.#games.length > 1 &&
        field(which, { name: "number", placeholder: "1", inputmode: "numeric" }),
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
    if ((file?.size ?? text.length) > LARGEST_FILE) throw new Error("A text is at most 2 MB.");
    this.#games = gamesIn(file ? await file.text() : text);
    if (this.#games.length > 1 && number === undefined) return;
    const game = this.#games[readWhole(number || "1", "The game's number") - 1];
    if (game === undefined) throw new Error(`It holds ${this.#games.length} games on a board.`);
    if (new Blob([JSON.stringify(game)]).size > MOST_BYTES)
      throw new Error("One game is at most 4,000 bytes of text.");
    await this.show(game);
    this.close();
  }
}
customElements.define("parlour-open-text", OpenText);
