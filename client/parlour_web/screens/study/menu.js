// The one way in to all that is for getting better. Its pages are `#/study/KIND/GAME/…`.

import { h } from "../../dom.js";
import { isKnown, tile, titleOf } from "../../games/catalogue.js";
import { Screen } from "../../screen.js";
import { icon } from "../../widgets.js";
import { page, section } from "../page.js";
import { AnalysisBoard } from "./analysis.js";
import { PuzzleBoard } from "./puzzles.js";
import { Chart, Drill } from "./training.js";

/** Each with what the server must offer for it, and its title. */
const KINDS = [
  ["puzzle", "puzzle", "Puzzles"],
  ["analyse", "analyse", "Analysis board"],
  ["chart", "drill", "Strategy chart"],
  ["drill", "drill", "Drill"],
];

class StudyMenu extends Screen {
  draw() {
    const games = [...this.link.games.values()].filter((about) => isKnown(about.name));
    const sections = KINDS.map(([kind, needs, title]) => {
      const rows = games
        .filter((about) => about.study.includes(needs))
        .flatMap((about) => this.#rows(kind, about));
      return section(title, h("ul.rows", {}, rows));
    });
    return page(this.link, "Study", sections);
  }

  /** @param {string} kind @param {Reply.Description} about */
  #rows(kind, { name, options: [option] }) {
    return ((kind !== "puzzle" && option?.choices) || [""]).map((choice) => {
      const words = h(
        "strong.row-words",
        {},
        titleOf(this.link.games, name, choice ? { [option.name]: choice } : {}),
      );
      return h(
        "li",
        {},
        h("a.row", { href: `#/study/${kind}/${name}/${choice}` }, tile(name), words, icon("next")),
      );
    });
  }
}
customElements.define("parlour-study", StudyMenu);

/** @param {Link} link @param {string[]} route */
export function studyScreen(link, [kind, game, detail, at]) {
  const option = link.games.get(game)?.options[0];
  const options = option && detail ? { [option.name]: detail } : {};
  if (kind === "analyse") return new AnalysisBoard(link, game, { options });
  if (kind === "game" || kind === "try")
    return new AnalysisBoard(link, game, {
      id: Number(detail),
      at: Number(at),
      isTrying: kind === "try",
    });
  if (kind === "puzzle") return new PuzzleBoard(link, game, "Puzzle");
  if (kind === "chart") return new Chart(link, game, options);
  return kind === "drill" ? new Drill(link, game, options) : new StudyMenu(link);
}
