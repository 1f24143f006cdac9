// Saving finished games as a file.

import { h } from "../../dom.js";
import { showMessage } from "../../screen.js";
import { download } from "../../widgets.js";

/** By button: the format, the file's ending, and its type. @type {Record<string, [Ask.Exports["format"], string, string]>} */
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
  /** @type {{lines: string[], next?: number | null}} */
  let page = { lines };
  do {
    page = await link.ask("exports", { format, id, after: page.next });
    lines.push(...page.lines);
  } while (page.next);
  if (!lines.length) throw new Error("There is no finished game on a board to download.");
  const text = format === "json" ? `[\n${lines.join(",\n")}\n]` : lines.join("\n");
  download(`parlour-${id ?? "games"}.${ending}`, type, `${text}\n`);
}
