// Drawn anew from `this.view` at every change. `flag` shows a hint or a review, over a parent that
// has `position: relative`. Buttons of the class `cell`, with `data-x` and `data-y`, get arrow keys.

import { h } from "../../dom.js";
import { BoardPane, flag } from "../board.js";

/** @extends {BoardPane<Nim.View, Nim.Move, Nim.Event>} */
export default class NimPane extends BoardPane {
  board() {
    const { sticks } = this.view;
    const heap = Array.from({ length: sticks }, () => h("i"));
    return h(
      "div.square.stack",
      {},
      h("div.heap", { role: "img", "aria-label": `${sticks} sticks` }, heap),
      h("div.buttons", {}, this.#take(1), this.#take(2), this.#take(3)),
    );
  }

  /** @param {Nim.Event} event */
  tell({ seat, sticks }) {
    return `${this.scene.who(seat)} took ${sticks}.`;
  }

  /** @param {Nim.Move} move */
  moveName({ take }) {
    return `take ${take}`;
  }

  /** @param {number} take */
  #take(take) {
    const attributes = {
      "aria-disabled": !this.scene.isMyTurn || take > this.view.sticks,
      "data-x": take,
      "data-y": 0,
      onclick: () => this.room.move({ take }),
    };
    return h("button.button.cell", attributes, `Take ${take}`, flag(this.markOf({ take })));
  }
}
