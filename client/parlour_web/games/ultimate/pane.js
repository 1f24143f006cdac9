import { h } from "../../dom.js";
import { phrase } from "../../phrases.js";
import { button } from "../../widgets.js";
import { flag } from "../board.js";
import { EMPTY, mark, NinePlacesPane, PLACES, winningLine } from "../nine_places.js";

const DRAWN = "#";
const ANYWHERE = "*";

/** @extends {NinePlacesPane<Ultimate.View, Ultimate.Move, Ultimate.Event>} */
export default class UltimatePane extends NinePlacesPane {
  /** A cell is small under a thumb, so the first tap only shows the move. @type {Ultimate.Move | null} */
  #shown = null;
  #wasShownBeforeTap = false;
  #digit = 0;

  /** @param {Scene} scene */
  update(scene) {
    if (scene.state.acted !== this.scene.state.acted || !scene.isMyTurn)
      [this.#shown, this.#digit] = [null, 0];
    super.update(scene);
  }

  /** @param {Ultimate.Move} move */
  suggest(move) {
    super.suggest(move);
    this.#shown = move;
  }

  question() {
    const { open } = this.view;
    return `${super.question()}: ${open.length > 1 ? "any open board" : `the ${PLACES[open[0] - 1]} board`}`;
  }

  result() {
    if (this.scene.state.reason !== "won" || this.view.line.length) return super.result();
    const [fewer, more] = ["X", "O"].map((side) => this.view.big.split(side).length - 1).sort();
    return phrase("ultimate.on_boards", { victory: this.victory(), more, fewer });
  }

  board() {
    const boards = PLACES.map((_, index) => this.#board(index + 1));
    const attributes = { role: "group", "aria-label": "The nine boards", "data-repeats": true };
    return h("div.square.nine", attributes, boards, winningLine(this.view.line));
  }

  controls() {
    const move = this.#shown;
    const sends = move && `Play: ${this.#other} goes to ${whereTo(this.#sends(move))}`;
    const label = sends ?? (this.scene.isMyTurn ? "Choose a cell" : "Wait for your turn");
    return button(label, () => move && this.room.move(move), move ? "primary" : "", {
      "aria-disabled": !move,
    });
  }

  /** @param {Ultimate.Event} event */
  tell(event) {
    if (event.type === "marked")
      return `${this.scene.about.sides[event.seat]}: ${this.moveName(event)}.`;
    const parts = { side: event.mark, place: PLACES[event.board - 1] };
    return (
      event.type === "closed" &&
      phrase(event.mark === DRAWN ? "ultimate.drawn" : "ultimate.won", parts)
    );
  }

  /** @param {Ultimate.Move} move */
  moveName({ board, cell }) {
    return `${PLACES[board - 1]} board, ${PLACES[cell - 1]} cell`;
  }

  /** @param {string} key */
  press(key) {
    if (!/^[1-9]$/.test(key)) return super.press(key);
    const board = this.view.open.length === 1 ? this.view.open[0] : this.#digit;
    this.#digit = board ? 0 : Number(key);
    if (board) this.room.move({ board, cell: Number(key) });
    return true;
  }

  get #other() {
    return this.scene.about.sides[1 - this.scene.state.to_act[0]];
  }

  /** A board's digit, ANYWHERE, or EMPTY for a cell that cannot be played. @param {Ultimate.Move} move @returns {string} */
  #sends({ board, cell }) {
    return this.view.sends[this.view.open.indexOf(board)]?.[cell - 1] ?? EMPTY;
  }

  /** @param {number} board */
  #board(board) {
    const standing = this.view.big[board - 1];
    const sends = this.#shown && this.#sends(this.#shown);
    const classes = {
      open: this.view.open.includes(board) && [0, board].includes(this.#digit),
      closed: standing !== EMPTY,
      target: standing === EMPTY && (sends === ANYWHERE || sends === String(board)),
      "for-x": this.#other === "X",
    };
    const fate = standing === EMPTY ? "" : standing === DRAWN ? ", drawn" : `, won by ${standing}`;
    return h(
      "div.small-board",
      { classes, role: "group", "aria-label": `${PLACES[board - 1]} board${fate}` },
      PLACES.map((_, index) => this.#cell({ board, cell: index + 1 })),
      "XO".includes(standing) && mark(standing, "drawn.winner"),
    );
  }

  /** @param {{board: number, cell: number}} move */
  #cell(move) {
    const { board, cell } = move;
    const side = this.view.boards[board - 1][cell - 1];
    const isOpen = this.scene.isMyTurn && this.#sends(move) !== EMPTY;
    const is = (/** @type {Ultimate.Move | null} */ other) =>
      other?.board === board && other.cell === cell;
    const show = () => {
      if (!isOpen || is(this.#shown)) return;
      this.#shown = move;
      this.room.render();
    };
    const attributes = {
      type: "button",
      classes: { last: is(this.view.last), shown: is(this.#shown) },
      tabindex: isOpen ? 0 : -1,
      "aria-label": `${this.moveName(move)}: ${side === EMPTY ? "empty" : side}`,
      "aria-disabled": !isOpen,
      "data-x": 3 * ((board - 1) % 3) + ((cell - 1) % 3),
      "data-y": 3 * Math.floor((board - 1) / 3) + Math.floor((cell - 1) / 3),
      onfocus: show,
      onpointerenter: (/** @type {PointerEvent} */ event) =>
        event.pointerType === "mouse" && show(),
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        this.#wasShownBeforeTap = event.pointerType === "mouse" || is(this.#shown);
      },
      // A click that counts no presses came from a keyboard or a screen reader.
      onclick: (/** @type {MouseEvent} */ event) =>
        isOpen && event.detail && !this.#wasShownBeforeTap ? show() : this.room.move(move),
    };
    return h(
      "button.cell",
      attributes,
      side === EMPTY ? is(this.#shown) && mark(this.mover, "still") : mark(side),
      flag(this.markOf(move)),
    );
  }
}

/** @param {string} sends */
const whereTo = (sends) => (sends === ANYWHERE ? "any board" : `the ${PLACES[Number(sends) - 1]}`);
