// What the server's arena/html_report.py puts into a report.

declare namespace Report {
  interface Match {
    game: "tictactoe" | "ultimate";
    title: string;
    names: string[];
    /** Places among `names`, the best first. */
    ranking: number[];
    /** The heads, and a row for each of the ranking. */
    table: string[][];
    notes: string[];
    /** By two places, the lower first, with a hyphen. */
    verdicts: Record<string, string>;
    /** Each move's row and column, by its notation. */
    grid: Record<string, string>;
    games: Summary[];
  }

  interface Summary {
    players: [number, number];
    round: number;
    winner: number | null;
    result: string;
  }

  /** The moves on offer in notation with no spaces, the milliseconds, the answer, standard error. */
  type Turn = [string, number, string, string];

  interface Game {
    moves: string[];
    turns: Turn[];
    /** Ultimate's big board, by the number of moves after which it changed. */
    big: Record<number, string>;
    line: number[];
    errors: string;
    mistake: { at: number; better: string } | null;
  }
}
