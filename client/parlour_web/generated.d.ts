// The server makes generated.js, in network/pages.py.

/** The protocol's phrases.json. */
export const PHRASES: Record<string, string | undefined>;

/** Those that have a folder in games/. */
export const GAMES: string[];
