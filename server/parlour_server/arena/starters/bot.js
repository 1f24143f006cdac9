// A bot for tic-tac-toe or ultimate. It takes a board when it can, and else plays at random.
// A cell is a row and a column, from 0, such as "4 7".

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

/** In the small board of that move. @param {string} move @param {Set<string>} marks */
function makesLine(move, marks) {
  const [top, left] = move.split(" ").map((number) => number - (number % 3));
  const cell = (/** @type {string} */ at) => `${top + Math.floor(at / 3)} ${left + (at % 3)}`;
  return LINES.some((line) => [...line].map(cell).every((c) => c === move || marks.has(c)));
}

const mine = new Set();
const theirs = new Set();
while (true) {
  theirs.add(readline()); // It is "-1 -1" if there has been no move.
  const legal = Array.from({ length: Number(readline()) }, () => readline());
  const winning = legal.filter((move) => makesLine(move, mine));
  console.error("Winning:", winning); // The arena shows such notes beside each turn.
  const choices = winning.length ? winning : legal;
  const move = choices[Math.floor(Math.random() * choices.length)];
  mine.add(move);
  print(move);
}
