// Written by .ci/message_types.py.
export as namespace Craps;

export type Event = Staked | TakenDown | Travelled | Rolled | Settled | Shooting;

export interface Staked {
  type: "staked";
  seat: number;
  bet: Bet;
}
export interface Bet {
  bet: string;
  amount: number;
  number?: number | null;
}
export interface TakenDown {
  type: "takendown";
  seat: number;
  bet: Bet;
}
/**
 * A come or don't come bet has gone to its number.
 */
export interface Travelled {
  type: "travelled";
  seat: number;
  bet: Bet;
}
export interface Rolled {
  type: "rolled";
  /**
   * @minItems 2
   * @maxItems 2
   */
  dice: [number, number];
  point_before: number | null;
  point: number | null;
}
export interface Settled {
  type: "settled";
  seat: number;
  bet: Bet;
  result: "lost" | "returned" | "won";
  net: number;
}
export interface Shooting {
  type: "shooting";
  seat: number;
}
export interface Options {
  rules: "casino" | "classic";
  seed: number | null;
}
export interface Move {
  action: "bet" | "ready" | "roll" | "sit_in" | "take_down";
  bet?: string | null;
  amount?: number | null;
  number?: number | null;
}
export interface Player {
  balance: number;
  wins: number;
  losses: number;
  bets: Bet[];
}
/**
 * The rolls from one come-out to its decision.
 */
export interface Round {
  rolls: number[];
  passed: boolean | null;
}
/**
 * A bet that the receiver may make now.
 */
export interface Offer {
  bet: string;
  number: number | null;
  least: number;
  most: number;
  pays: string;
  edge: number;
}
export interface View {
  rules: string;
  seed: number | null;
  point: number | null;
  dice: [number, number] | null;
  shooter: number | null;
  players: (Player | null)[];
  log: Round[];
  can: string[];
  offers: Offer[];
  removable: Bet[];
  broke: boolean;
  note: string;
}
