// Written by .ci/message_types.py.
export as namespace Reply;

export type Message =
  | Error
  | Done
  | Notice
  | Pong
  | Number
  | Tonight
  | State
  | Tournament
  | Said
  | Unsaid
  | Lobby
  | LobbyChange
  | Challenge
  | ChallengeEnded
  | Invitation
  | Qr
  | Screen
  | Welcome
  | PinOffer
  | Approval
  | ApprovalEnded
  | Devices
  | Roster
  | Recognised
  | Carry
  | Hosting
  | HostCode
  | Ignoring
  | Sharing
  | Restrictions
  | History
  | Replay
  | Export
  | Exports
  | Standings
  | Player
  | Catalogue
  | Unfinished
  | SlowGames
  | Chat
  | Left
  | Hint
  | Review
  | Progress
  | Retried
  | Analysis
  | Picked
  | Costs
  | Puzzle
  | Lesson
  | Learning
  | Chart
  | Drill
  | Tournaments
  | Csv;

export interface Error {
  type: "error";
  code: string;
  message: string;
  retry_after?: number | null;
  ref?: number | null;
}
export interface Done {
  type: "done";
  ref?: number | null;
}
/**
 * A sentence for the player, wherever they are.
 */
export interface Notice {
  type: "notice";
  text: string;
  ref?: number | null;
}
export interface Pong {
  type: "pong";
  ref?: number | null;
}
export interface Number {
  type: "number";
  value: number;
  ref?: number | null;
}
export interface Tonight {
  type: "tonight";
  players: Standing[];
  champions: Champion[];
  ref?: number | null;
}
export interface Standing {
  name: string;
  wins: number;
  losses: number;
  draws: number;
  rating?: number | null;
  best?: number | null;
  points?: number | null;
  titles?: number;
}
export interface Champion {
  name: string;
  id: number;
  game: string;
  format: string;
}
/**
 * A whole snapshot of a room, as its receiver may see it.
 */
export interface State {
  type: "state";
  room: string;
  game: string;
  version: number;
  status: string;
  seats: (SeatInfo | null)[];
  you: number | null;
  to_act: number[];
  acted: number;
  view: any;
  events: any[];
  winners: number[] | null;
  reason: string | null;
  applied?: boolean | null;
  private?: boolean;
  lineup?: string[];
  rematch?: number[];
  watchers?: number;
  score?: number[];
  draws?: number;
  result?: number | null;
  can?: string[];
  clock?: number | null;
  time_left?: (number | null)[];
  chat?: Chat[];
  notice?: string | null;
  tournament?: number | null;
  takeback?: number | null;
  days?: number | null;
  next_level?: string | null;
  lesson?: boolean;
  ref?: number | null;
}
export interface SeatInfo {
  name: string;
  online: boolean;
  ai?: string | null;
  left?: boolean;
}
export interface Chat {
  type: "chat";
  room: string;
  name: string;
  text: string;
  id?: number;
  ref?: number | null;
}
export interface Tournament {
  type: "tournament";
  id: number;
  game: string;
  format: string;
  status: string;
  players: Entrant[];
  pairings: Pairing[];
  organiser: string;
  clock: number;
  rules: string[];
  played: number;
  total: number;
  options?: {
    [k: string]: any;
  };
  ties?: Tie[];
  champion?: string | null;
  verdict?: string | null;
  can?: string[];
  away?: string[];
  held?: string | null;
  progress?: string;
  yours?: string;
  standing?: string;
  room?: string | null;
  time_left?: number | null;
  paused?: boolean;
  rounds?: number | null;
  round?: number | null;
  stage?: string;
  extensions?: Extension[];
  tie_breaks?: boolean;
  next?: number | null;
  ref?: number | null;
}
export interface Entrant {
  name: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  between?: number | null;
  sonneborn_berger?: number | null;
  ai?: string | null;
  withdrawn?: boolean;
  paused?: boolean;
  score?: string;
  seconds?: number | null;
}
/**
 * One game of a tournament.
 */
export interface Pairing {
  round: number;
  players: string[];
  status: string;
  points?: number[];
  room?: string | null;
  result?: number | null;
  stage?: string;
  outcome?: string;
}
/**
 * One place in a knockout's bracket.
 */
export interface Tie {
  round: number;
  players: (string | null)[];
  points: number[];
  winner?: string | null;
  decided_by?: string | null;
  stage?: string;
  note?: string;
}
/**
 * Something that `extend` would add.
 */
export interface Extension {
  label: string;
  seconds?: number | null;
  rounds?: number | null;
}
export interface Said {
  type: "said";
  name: string;
  text: string;
  id: number;
  ref?: number | null;
}
/**
 * A host has taken this player's lines out of the lobby.
 */
export interface Unsaid {
  type: "unsaid";
  name: string;
  ref?: number | null;
}
export interface Lobby {
  type: "lobby";
  rooms: Listing[];
  total: number;
  online?: number;
  names?: string[];
  next?: number | null;
  people?: Person[];
  tournaments?: TournamentListing[];
  chat?: Said[];
  ref?: number | null;
}
export interface Listing {
  room: string;
  game: string;
  status: string;
  seats: (SeatInfo | null)[];
  options?: {
    [k: string]: any;
  };
  joinable?: boolean;
  days?: number | null;
  your_turn?: boolean | null;
  time_left?: number | null;
}
export interface Person {
  name: string;
  doing: string;
  game?: string | null;
  room?: string | null;
  host?: boolean;
}
export interface TournamentListing {
  id: number;
  game: string;
  format: string;
  status: string;
  entrants: number;
  organiser: string;
  date: number;
  options?: {
    [k: string]: any;
  };
  champion?: string | null;
  summary?: string;
}
/**
 * The next page, in terms of the last.
 */
export interface LobbyChange {
  type: "lobby_change";
  rooms: ([number, number] | Listing)[];
  total: number;
  online: number;
  names: (string | [number, number])[];
  people: ([number, number] | Person)[];
  tournaments: ([number, number] | TournamentListing)[];
  next?: number | null;
  ref?: number | null;
}
export interface Challenge {
  type: "challenge";
  id: number;
  by: string;
  name: string;
  game: string;
  options?: {
    [k: string]: any;
  };
  clock?: number | null;
  days?: number | null;
  ref?: number | null;
}
export interface ChallengeEnded {
  type: "challenge_ended";
  id: number;
  reason: string;
  ref?: number | null;
}
/**
 * The ways to this server, each with its likeliest first.
 */
export interface Invitation {
  type: "invitation";
  commands: string[];
  links: string[];
  ssh: string[];
  screen?: string | null;
  ref?: number | null;
}
export interface Qr {
  type: "qr";
  rows: string[];
  ref?: number | null;
}
/**
 * All that the big screen shows.
 */
export interface Screen {
  type: "screen";
  boards?: State[];
  rooms?: Listing[];
  tournament?: Tournament | null;
  tonight?: Tonight | null;
  online?: number;
  locked?: boolean;
  ref?: number | null;
}
export interface Welcome {
  type: "welcome";
  name: string;
  token: string;
  games: string[];
  parked: string[];
  room?: string | null;
  host?: boolean;
  ignoring?: string[];
  ref?: number | null;
}
/**
 * Pushed once, after a first finished game.
 */
export interface PinOffer {
  type: "pin_offer";
  ref?: number | null;
}
/**
 * A new device asks for a name. It is pushed to the hosts, and to that player.
 */
export interface Approval {
  type: "approval";
  id: number;
  name: string;
  number: number;
  text: string;
  ref?: number | null;
}
export interface ApprovalEnded {
  type: "approval_ended";
  id: number;
  ref?: number | null;
}
export interface Devices {
  type: "devices";
  devices: Device[];
  has_pin?: boolean;
  ref?: number | null;
}
export interface Device {
  id: number;
  label: string;
  seen?: number | null;
  current?: boolean;
}
export interface Roster {
  type: "roster";
  players: Member[];
  next?: number | null;
  ref?: number | null;
}
export interface Member {
  name: string;
  games: number;
  seen: number | null;
}
export interface Recognised {
  type: "recognised";
  proof: string;
  ref?: number | null;
}
export interface Carry {
  type: "carry";
  code: string;
  seconds: number;
  ref?: number | null;
}
/**
 * The player has become a host, or is one no longer.
 */
export interface Hosting {
  type: "hosting";
  host: boolean;
  ref?: number | null;
}
export interface HostCode {
  type: "host_code";
  code: string;
  seconds: number;
  ref?: number | null;
}
export interface Ignoring {
  type: "ignoring";
  names: string[];
  ref?: number | null;
}
export interface Sharing {
  type: "sharing";
  names: string[];
  ref?: number | null;
}
export interface Restrictions {
  type: "restrictions";
  muted: string[];
  banned: string[];
  hosts?: string[];
  approvals?: Approval[];
  ref?: number | null;
}
export interface History {
  type: "history";
  games: Played[];
  next?: number | null;
  ref?: number | null;
}
/**
 * A finished game, or a sitting at a table.
 */
export interface Played {
  id: number;
  game: string;
  seats: (SeatInfo | null)[];
  winners: number[];
  reason: string | null;
  you: number | null;
  ended: number;
  stake: number | null;
  balance: number | null;
  options: {
    [k: string]: any;
  };
  ending: string;
  gain: number;
}
export interface Replay {
  type: "replay";
  views: any[];
  frames: Frame[];
  about: Played;
  next?: number | null;
  ref?: number | null;
}
/**
 * What goes with one view of a replay.
 */
export interface Frame {
  events: any[];
  names: (string | null)[];
}
export interface Export {
  type: "export";
  text: string;
  ref?: number | null;
}
export interface Exports {
  type: "exports";
  lines: string[];
  next?: number | null;
  ref?: number | null;
}
export interface Standings {
  type: "standings";
  players: Standing[];
  next?: number | null;
  seasons?: Season[];
  champions?: Champion[];
  caption?: string;
  lines?: string[];
  ref?: number | null;
}
export interface Season {
  id: number;
  name: string;
  began: number;
  ended: number | null;
}
export interface Player {
  type: "player";
  name: string;
  records: {
    [k: string]: Standing;
  };
  ratings: {
    [k: string]: number[];
  };
  titles: string[];
  against_you: string;
  ref?: number | null;
}
export interface Catalogue {
  type: "catalogue";
  games: Description[];
  requests: string[];
  ref?: number | null;
}
export interface Description {
  name: string;
  title: string;
  blurb: string;
  kind: string;
  rules: string[];
  sides: string[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [number, number];
  options: Option[];
  levels: string[];
  usual_level: string;
  beaten: string[];
  minutes: number;
  formats: {
    [k: string]: number;
  };
  money: string;
  reviews: boolean;
  study: string[];
  lesson: boolean;
}
/**
 * One of `choices`, or else a whole number.
 */
export interface Option {
  name: string;
  label: string;
  default: string;
  choices?: string[];
  rules?: {
    [k: string]: string[];
  };
}
/**
 * The player's own games that are under way: the present one, then the parked ones.
 */
export interface Unfinished {
  type: "unfinished";
  rooms: Listing[];
  ref?: number | null;
}
/**
 * The player's own, the most urgent first. Pushed after a `hello`, and on every change.
 */
export interface SlowGames {
  type: "slow_games";
  rooms: Listing[];
  ref?: number | null;
}
export interface Left {
  type: "left";
  summary?: Summary | null;
  why?: string | null;
  ref?: number | null;
}
export interface Summary {
  name: string;
  wins: number;
  losses: number;
  balance: number;
  riding?: number;
}
export interface Hint {
  type: "hint";
  move: any;
  reason: string;
  values?: {
    [k: string]: number;
  };
  sound?: any[];
  fault?: string | null;
  shows?: any[];
  ref?: number | null;
}
export interface Review {
  type: "review";
  chances: number[];
  mistake: Mistake | null;
  moves?: Judged[];
  accuracy?: (number | null)[];
  verdict?: string;
  summary?: string[];
  ref?: number | null;
}
export interface Mistake {
  at: number;
  seat: number;
  played: any;
  better: any;
}
export interface Judged {
  seat: number;
  played: any;
  better: any;
  loss: number;
  grade: string;
  remark: string;
  shows: any[];
}
export interface Progress {
  type: "progress";
  done: number;
  total: number;
  ref?: number | null;
}
export interface Retried {
  type: "retried";
  good: boolean;
  move: any;
  remark: string;
  ref?: number | null;
}
export interface Analysis {
  type: "analysis";
  view: any;
  lines: Line[];
  mover: number;
  position: string;
  start: string;
  moves: any[];
  options: {
    [k: string]: any;
  };
  winners?: number[] | null;
  verdict?: string;
  ref?: number | null;
}
export interface Line {
  moves: any[];
  chance: number;
  proven?: boolean;
  plies?: number | null;
  worth?: string;
}
export interface Picked {
  type: "picked";
  text: string;
  count: number;
  ref?: number | null;
}
export interface Costs {
  type: "costs";
  rows: Cost[];
  lines?: string[];
  next?: number | null;
  ref?: number | null;
}
export interface Cost {
  what: string;
  expected: number;
  actual?: number | null;
  count?: number;
}
export interface Puzzle {
  type: "puzzle";
  id: number;
  depth: number;
  mover: number;
  view: any;
  status: string;
  left: number;
  hint: any;
  solved: number;
  total: number;
  next: number;
  task?: string;
  remark?: string;
  daily?: string | null;
  solvers?: string[];
  streak?: number;
  company?: string;
  ref?: number | null;
}
export interface Lesson {
  type: "lesson";
  step: number;
  steps: number;
  view: any;
  mover: number;
  status: string;
  text: string;
  hint: any;
  ref?: number | null;
}
/**
 * How far the player has come.
 */
export interface Learning {
  type: "learning";
  ladders: {
    [k: string]: string;
  };
  lines: string[];
  plots: {
    [k: string]: number[];
  };
  ref?: number | null;
}
export interface Chart {
  type: "chart";
  columns: string[];
  rows: {
    [k: string]: string[];
  };
  key: {
    [k: string]: string;
  };
  edge: number;
  caption?: string;
  ref?: number | null;
}
export interface Drill {
  type: "drill";
  hand: string;
  view: any;
  right?: boolean | null;
  remark?: string | null;
  ref?: number | null;
}
export interface Tournaments {
  type: "tournaments";
  tournaments: TournamentListing[];
  next?: number | null;
  ref?: number | null;
}
export interface Csv {
  type: "csv";
  lines: string[];
  ref?: number | null;
}
