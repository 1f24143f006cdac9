// Written by .ci/message_types.py.
export as namespace Guess;

export type Event = Guessed;

export interface Guessed {
  type: "guessed";
  seat: number;
  tries: number;
}
export interface Options {
  low: number;
  high: number;
  tries: number | null;
}
export interface Move {
  number: number;
}
export interface Guess {
  number: number;
  answer: "correct" | "high" | "low";
  /**
   * @minItems 2
   * @maxItems 2
   */
  between: [number, number];
}
export interface View {
  low: number;
  high: number;
  tries: number;
  guesses: Guess[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  between: [number, number];
  tries_left: number | null;
  used: number[];
  secret: number | null;
  done: string | null;
}
