import { h } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { flag } from "../board.js";
import { EMPTY, mark, NinePlacesPane, PLACES, winningLine } from "../nine_places.js";

/** @extends {NinePlacesPane<Tictactoe.View, Tictactoe.Move, Tictactoe.Event>} */
export default class TicTacToePane extends NinePlacesPane {
  board() {
    const cells = PLACES.map((_, index) => this.#cell(index + 1));
    return h(
      "div.square.nine",
      { role: "group", "aria-label": "The board" },
      cells,
      winningLine(this.view.line),
    );
  }

  /** @param {Tictactoe.Event} event */
  tell({ type, seat, cell }) {
    return (
      type === "marked" &&
      phrase("tictactoe.marked", { side: this.scene.about.sides[seat], place: PLACES[cell - 1] })
    );
  }

  /** @param {Tictactoe.Move} move */
  moveName({ cell }) {
    return `the ${PLACES[cell - 1]}`;
  }

  /** @param {string} key */
  press(key) {
    if (!/^[1-9]$/.test(key)) return super.press(key);
    this.room.move({ cell: Number(key) });
    return true;
  }

  /** @param {number} cell */
  #cell(cell) {
    const side = this.view.board[cell - 1];
    const isOpen = side === EMPTY && this.scene.isMyTurn;
    const attributes = {
      type: "button",
      classes: { last: cell === this.view.last },
      "aria-label": `${PLACES[cell - 1]}: ${side === EMPTY ? "empty" : side}`,
      "aria-disabled": !isOpen,
      "data-x": (cell - 1) % 3,
      "data-y": Math.floor((cell - 1) / 3),
      onclick: () => this.room.move({ cell }),
    };
    return h(
      "button.cell",
      attributes,
      side === EMPTY ? isOpen && mark(this.mover, "ghost") : mark(side),
      flag(this.markOf({ cell })),
    );
  }
}
