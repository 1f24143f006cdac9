// Written by .ci/message_types.py.
export as namespace Tictactoe;

export type Event = Marked;

export interface Marked {
  type: "marked";
  seat: number;
  cell: number;
}
export interface Options {
  [k: string]: never;
}
export interface Move {
  cell: number;
}
export interface View {
  board: string;
  last: number | null;
  line: number[];
}
