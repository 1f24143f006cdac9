// Written by .ci/message_types.py.
export as namespace Ultimate;

export type Event = Marked | Closed;

export interface Marked {
  type: "marked";
  seat: number;
  board: number;
  cell: number;
}
export interface Closed {
  type: "closed";
  board: number;
  mark: string;
}
export interface Options {
  tiebreak: string;
}
export interface Move {
  board: number;
  cell: number;
}
export interface View {
  boards: string[];
  big: string;
  open: number[];
  sends: string[];
  last: Move | null;
  line: number[];
  tiebreak: string;
}
