// What a game draws and says. It holds no rule: the view says what is legal.

import { isolated } from "../dom.js";
import { filled, phrase } from "../phrases.js";

/**
 * @template Move
 * @typedef {object} Room What a pane can do to the room around it.
 * @property {Link} link
 * @property {(move: Move) => Promise<boolean>} move Gives whether the move was made.
 * @property {(where: string, error: unknown) => void} complain
 * @property {() => void} render
 */

/** @template View @template {object} Move @template {{type: string}} Event */
export class Pane {
  /** The server settles a move at once. These of its events are not yet told. @type {Event[]} */
  pending = [];
  /** Moves that a hint or a review points out. @type {[Move, "!" | "?" | "•"][]} */
  marks = [];
  /** The actions that the coach weighs. @type {string[]} */
  decisions = [];

  /** @param {Scene} scene @param {Room<Move>} room */
  constructor(scene, room) {
    this.scene = scene;
    this.room = room;
    /** The last view of which all has been told. @type {View} */
    this.told = scene.state.view;
  }

  /** @returns {View} */
  get view() {
    return this.scene.state.view;
  }

  /** @param {Scene} scene */
  update(scene) {
    const isUndone = scene.events.some(({ type }) => type === "takenback");
    if (isUndone || scene.state.acted !== this.scene.state.acted) this.marks = [];
    this.scene = scene;
  }

  /** The board or the table, which must fit whatever space it is given. @returns {Child} */
  board() {
    return null;
  }

  /** For a player with a seat, while the game runs. @returns {Child} */
  controls() {
    return null;
  }

  /** What the player is asked on their turn. */
  question() {
    return "Your turn";
  }

  /** Why the player is not asked for anything, if that needs saying. */
  ownState() {
    return this.scene.state.view.can?.includes("sit_in") ? phrase("table.sitting_out") : "";
  }

  /** One of this game's events, as a sentence. @param {Event} _event @returns {string | null | false} */
  tell(_event) {
    return null;
  }

  /** A move in a few words. @param {Move} move */
  moveName(move) {
    return Object.values(move).join(" ");
  }

  /** In milliseconds. @param {Event} _event */
  pauseBefore(_event) {
    return 0;
  }

  /** What is said while events are pending. */
  suspense() {
    return "";
  }

  /** A few words under a seat's name. @param {number} _seat */
  figure(_seat) {
    return "";
  }

  /** @param {number} _seat @returns {Child} */
  badge(_seat) {
    return null;
  }

  /** Whether the key was for this game. @param {string} _key */
  press(_key) {
    return false;
  }

  hasBetInPlay() {
    return false;
  }

  /** @param {Move} move */
  suggest(move) {
    this.marks = [[move, "!"]];
  }

  /** Those that a reason speaks of. @param {Move[]} [cells] */
  pointOut(cells = []) {
    for (const cell of cells) this.marks.push([cell, "•"]);
  }

  /** @param {Move} move */
  markOf(move) {
    const isSame = (/** @type {Move} */ marked) =>
      Object.entries(move).every(([key, value]) => Reflect.get(marked, key) === value);
    return this.marks.find(([marked]) => isSame(marked))?.[1];
  }

  /** A sentence of the server's, in which `{played}` and `{better}` stand for moves. @param {string} sentence @param {{played?: Move, better?: Move}} moves */
  withNames(sentence, { played, better }) {
    const name = (/** @type {Move | undefined} */ move) => move && this.moveName(move);
    return filled(sentence, { played: name(played), better: name(better) });
  }

  /** For any event, the room's own too. @param {RoomEvents.Event} event */
  sentence(event) {
    const { scene } = this;
    const { kind } = scene.about;
    if (event.type === "started") return kind !== "table" && phrase("game.begins");
    if (event.type === "takenback")
      return phrase("game.taken_back", { who: scene.who(event.seat) });
    if (event.type !== "did") return scene.state.view && this.tell(event);
    if (kind === "board" && ["gave_up", "timed_out"].includes(event.what)) return null;
    const key = `did.${event.what}`;
    if (event.name !== scene.names[scene.state.you ?? -1])
      return phrase(key, { who: isolated(event.name) });
    return phrase(`${key}.me`) || phrase(key, { who: "You" });
  }

  result() {
    const { scene } = this;
    if (scene.about.kind === "table") return phrase("table.over");
    const [winner] = scene.state.winners ?? [];
    if (winner === undefined) return phrase("game.draw");
    const why = phrase(`forfeit.${scene.state.reason}`, { who: scene.who(1 - winner) });
    return why ? `${why} ${this.victory()}.` : this.victory() + (scene.isMe(winner) ? "!" : ".");
  }

  victory() {
    const { scene } = this;
    const winners = [...(scene.state.winners ?? [])].sort(
      (a, b) => Number(scene.isMe(b)) - Number(scene.isMe(a)),
    );
    const verb = winners.length > 1 || scene.isMe(winners[0]) ? "win" : "wins";
    return `${winners.map((seat) => scene.who(seat)).join(" and ")} ${verb}`;
  }
}
