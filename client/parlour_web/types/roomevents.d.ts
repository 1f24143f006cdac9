// Written by .ci/message_types.py.
export as namespace RoomEvents;

export type Event = Started | TakenBack | Did;

export interface Started {
  type: "started";
}
export interface TakenBack {
  type: "takenback";
  seat: number;
  plies: number;
}
/**
 * Someone did something in the room that is not a move.
 */
export interface Did {
  type: "did";
  name: string;
  what: "away" | "back" | "declined" | "gave_up" | "left" | "rematch" | "removed" | "sat" | "timed_out" | "watching";
}
