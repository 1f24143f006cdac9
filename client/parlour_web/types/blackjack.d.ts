// Written by .ci/message_types.py.
export as namespace Blackjack;

export type Event = Staked | Dealt | Insured | Peeked | Played | Turned | Paid;

export interface Staked {
  type: "staked";
  seat: number;
  amount: number;
}
export interface Dealt {
  type: "dealt";
}
export interface Insured {
  type: "insured";
  seat: number;
  amount: number;
}
/**
 * The dealer has looked, and has no blackjack.
 */
export interface Peeked {
  type: "peeked";
}
export interface Played {
  type: "played";
  seat: number;
  action: "bet" | "buy_in" | "double" | "hit" | "insurance" | "sit_in" | "sit_out" | "split" | "stand" | "surrender";
  card: string | null;
  total: Total;
}
export interface Total {
  points: number;
  soft: boolean;
}
/**
 * The dealer turns the hidden card, or draws another.
 */
export interface Turned {
  type: "turned";
  card: string;
  total: Total;
}
export interface Paid {
  type: "paid";
  seat: number;
  net: number;
}
export interface Options {
  rules: "casino" | "classic";
}
export interface Move {
  action: "bet" | "buy_in" | "double" | "hit" | "insurance" | "sit_in" | "sit_out" | "split" | "stand" | "surrender";
  amount?: number | null;
  take?: boolean | null;
}
export interface Hand {
  cards: string[];
  bet: number;
  total: Total;
  result: "blackjack" | "bust" | "lost" | "push" | "surrendered" | "won" | null;
}
export interface Player {
  balance: number;
  wins: number;
  losses: number;
  next_bet: number | null;
  insurance: number;
  hands: Hand[];
  net: number | null;
  paid: string;
}
export interface View {
  rules: string;
  phase: "betting" | "insurance" | "playing";
  dealer: string[];
  dealer_total: Total;
  players: (Player | null)[];
  turn: [number, number] | null;
  can: string[];
  broke: boolean;
}
