// A list that comes a page at a time.

import { h } from "../dom.js";
import { Screen } from "../screen.js";
import { button } from "../widgets.js";

/** @template Row */
export class Paged extends Screen {
  /** @type {Row[] | null} */
  rows = null;
  /** @type {number | null | undefined} */
  #next;

  /** @param {number | undefined} _after @returns {Promise<[Row[], number | null | undefined]>} */
  async fetch(_after) {
    return [[], undefined];
  }

  /** @param {number} [after] */
  load(after) {
    this.loadLatest(
      "list",
      () => this.fetch(after),
      ([rows, next]) => {
        this.rows = after ? [...(this.rows ?? []), ...rows] : rows;
        this.#next = next;
      },
    );
  }

  /** @param {string} none */
  footer(none) {
    return [
      this.rows?.length === 0 && h("p.empty", {}, none),
      this.#next ? button("Show more", () => this.load(this.#next ?? 0)) : null,
      this.problem("list"),
    ];
  }
}
