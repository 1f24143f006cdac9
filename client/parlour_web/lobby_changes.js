// A page of the lobby, from the one before and a change to it.

/** @template T @param {T[] | undefined} old @param {(T | [number, number])[]} parts @returns {T[]} */
const filledIn = (old, parts) =>
  parts.flatMap((part) => (Array.isArray(part) ? (old ?? []).slice(part[0], part[1]) : [part]));

/** @param {Reply.Lobby | undefined} old @param {Reply.LobbyChange} change @returns {Reply.Lobby} */
export const pageAfter = (old, change) => ({
  ...change,
  type: "lobby",
  rooms: filledIn(old?.rooms, change.rooms),
  names: filledIn(old?.names, change.names),
  people: filledIn(old?.people, change.people),
  tournaments: filledIn(old?.tournaments, change.tournaments),
});
