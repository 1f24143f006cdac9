// The one way in to all that is for getting better. Its pages are `#/study/KIND/GAME/…`.

import { h } from "../../dom.js";
import { isKnown, tile, titleOf } from "../../games/catalogue.js";
import { go, Screen } from "../../screen.js";
import { button, icon } from "../../widgets.js";
import { page, section } from "../page.js";
import { AnalysisBoard } from "./analysis.js";
import { LearningPage } from "./learning.js";
import { LessonBoard } from "./lessons.js";
import { PuzzleBoard } from "./puzzles.js";
import { Chart, Drill } from "./training.js";

/** Each with what the server must offer for it, and its title. */
const KINDS = [
  ["lesson", "lesson", "Lessons"],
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
        .filter((about) => (needs === "lesson" ? about.lesson : about.study.includes(needs)))
        .flatMap((about) => this.#rows(kind, about));
      return section(title, h("ul.rows", {}, rows));
    });
    const daily = games.find((about) => about.study.includes("puzzle"));
    const first = h(
      "div.buttons",
      {},
      daily && button("Today's puzzle", () => go(`/study/daily/${daily.name}`), "primary"),
      button("My progress", () => go("/study/progress")),
    );
    return page(this.link, "Study", first, sections);
  }

  /** @param {string} kind @param {Reply.Description} about */
  #rows(kind, { name, options: [option] }) {
    return ((!["puzzle", "lesson"].includes(kind) && option?.choices) || [""]).map((choice) => {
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
  if (kind === "moment")
    return new AnalysisBoard(link, game, { id: Number(detail), isTrying: true });
  if (kind === "lesson") return new LessonBoard(link, game, "Lesson");
  if (kind === "progress") return new LearningPage(link);
  if (kind === "daily")
    return Object.assign(new PuzzleBoard(link, game, "Today"), { isDaily: true });
  if (kind === "puzzle") return new PuzzleBoard(link, game, "Puzzle");
  if (kind === "chart") return new Chart(link, game, options);
  return kind === "drill" ? new Drill(link, game, options) : new StudyMenu(link);
}
