// Suggesting another level of the AI, after a run of wins or of losses.

import { recall, remember } from "../memory.js";
import { capital } from "../widgets.js";

const RUN = 3;

/** Of a game that has just ended. Gives the suggestion, if it is time for one. @param {import("../games/scene.js").Scene} scene */
export function noteResult({ about, state }) {
  const { you, winners, seats, tournament } = state;
  const level = about.kind === "board" && you !== null && !tournament && seats[1 - you]?.ai;
  if (!level) return null;
  const step = winners?.length ? (winners.includes(you) ? 1 : -1) : 0;
  const [key, runs = {}] = [`${about.name} ${level}`, recall().runs];
  const run = runs[key] * step > 0 ? runs[key] + step : step;
  remember({ runs: { ...runs, [key]: run % RUN } });
  const next = Math.abs(run) === RUN && about.levels[about.levels.indexOf(level) + step];
  const name = next && (Number(next) ? `level ${next}` : capital(next));
  return name && `That is ${RUN} ${step > 0 ? "wins" : "losses"} in a row. Next time, try ${name}.`;
}
