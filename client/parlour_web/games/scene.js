// A state from the server as one player meets it, with everyone's name to hand.

import { isolated } from "../dom.js";

export class Scene {
  /** @type {Reply.State} */
  state;

  /** @param {Reply.Description} about @param {Reply.State} state @param {Scene} [before] */
  constructor(about, state, before) {
    this.about = about;
    this.state = state;
    /** Those that have not been told before. */
    this.events = before?.state.version === state.version ? [] : state.events;
    /** Also of seats that the same change has emptied. @type {(string | undefined)[]} */
    this.names = state.seats.map((seat, index) => seat?.name ?? before?.names[index]);
    this.isMyTurn = state.to_act.includes(state.you ?? -1);
    this.isPlaying = state.status === "playing" && state.you !== null;
    const people = state.seats.flatMap((seat) =>
      seat && !seat.ai && !seat.left ? [seat.name] : [],
    );
    const sides = state.lineup ?? people;
    this.hasOthers = people.some((name) => name !== this.names[state.you ?? -1]);
    this.oneKeyboard = about.kind === "board" && sides.length === 2 && sides[0] === sides[1];
  }

  /** @param {Reply.State} state @returns {Scene} */
  next(state) {
    return new Scene(this.about, state, this);
  }

  /** @param {string} action */
  can(action) {
    return this.state.can?.includes(action) ?? false;
  }

  /** @param {number} seat */
  name(seat) {
    if (this.oneKeyboard) return this.about.sides[seat];
    return this.state.lineup?.[seat] ?? this.names[seat] ?? `Seat ${seat + 1}`;
  }

  /** @param {number} seat */
  isMe(seat) {
    return seat === this.state.you && this.name(seat) === this.names[seat];
  }

  /** Whoever sits there now, where space is short. @param {number} seat */
  label(seat) {
    const { seats } = this.state;
    const name = this.names[seat] ?? "";
    if (this.isMe(seat)) return "You";
    if (!seats[seat]?.ai || seats.filter(Boolean).length < 3) return isolated(name);
    const levels = new Set(seats.flatMap((each) => each?.ai ?? []));
    return name.replace(levels.size > 1 ? " AI" : /^\w+ /, "");
  }

  /** @param {number} seat */
  who(seat) {
    return this.isMe(seat) ? "You" : isolated(this.name(seat));
  }
}
