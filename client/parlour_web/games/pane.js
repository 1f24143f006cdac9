// What a game draws and says. It holds no rule: the view says what is legal.

import { isolated, joined, say } from "../dom.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("../types.js").Message} Message */
/** @typedef {import("./scene.js").Scene} Scene */
/**
 * @typedef {object} Room What a pane can do to the room around it.
 * @property {(move: Message) => Promise<boolean>} move Gives whether the move was made.
 * @property {(where: string, error: unknown) => void} complain
 * @property {() => void} render
 */

/** @type {Record<string, string | undefined>} */
const DEEDS = {
  sat: "sat down",
  watching: "is watching",
  left: "left",
  away: "is away",
  back: "is back",
  rematch: "wants a rematch",
  gave_up: "resigned",
  timed_out: "ran out of time",
  removed: "was sent out by the host",
};
/** @type {Record<string, string | undefined>} */
const FORFEITS = {
  resigned: "resigned",
  time: "ran out of time",
  left: "did not come back",
  removed: "had to leave",
};

export class Pane {
  /** The server settles a move at once. These of its events are not yet told. @type {Message[]} */
  pending = [];
  /** Moves that a hint or a review points out. @type {[Message, "!" | "?"][]} */
  marks = [];
  /** The actions that the coach weighs. @type {string[]} */
  decisions = [];

  /** @param {Scene} scene @param {Room} room */
  constructor(scene, room) {
    this.scene = scene;
    this.room = room;
    /** The last view of which all has been told. */
    this.told = scene.state.view;
  }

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

  /** One of this game's events, as a sentence. @param {Message} _event @returns {Child} */
  tell(_event) {
    return null;
  }

  /** A move in a few words. @param {Message} move */
  moveName(move) {
    return Object.values(move).join(" ");
  }

  /** In milliseconds. @param {Message} _event */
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

  /** @param {Message} move */
  suggest(move) {
    this.marks = [[move, "!"]];
  }

  /** @param {Message} move */
  markOf(move) {
    return this.marks.find(([marked]) =>
      Object.keys(move).every((key) => marked[key] === move[key]),
    )?.[1];
  }

  /** For any event, the room's own too. @param {Message} event @returns {Child} */
  sentence(event) {
    const { about, names, state } = this.scene;
    if (event.type === "started") return about.kind !== "table" && "A new game begins.";
    if (event.type === "takenback") return say`${this.scene.who(event.seat)} took a move back.`;
    if (event.type !== "did") return state.view && this.tell(event);
    const deed = DEEDS[event.what];
    if (!deed || (about.kind === "board" && ["gave_up", "timed_out"].includes(event.what)))
      return null;
    if (event.name !== names[state.you ?? -1]) return say`${isolated(event.name)} ${deed}.`;
    return `You ${deed.replace("is ", "are ").replace("wants", "want")}.`;
  }

  /** @returns {Child} */
  result() {
    const { scene } = this;
    const [winner] = scene.state.winners ?? [];
    if (winner === undefined) return "It is a draw.";
    const why = FORFEITS[scene.state.reason ?? ""];
    return why
      ? say`${scene.who(1 - winner)} ${why}. ${this.victory()}.`
      : [this.victory(), scene.isMe(winner) ? "!" : "."];
  }

  victory() {
    const { scene } = this;
    const winners = [...(scene.state.winners ?? [])].sort(
      (a, b) => Number(scene.isMe(b)) - Number(scene.isMe(a)),
    );
    const verb = winners.length > 1 || scene.isMe(winners[0]) ? "win" : "wins";
    return say`${joined(
      winners.map((seat) => scene.who(seat)),
      " and ",
    )} ${verb}`;
  }
}
