// Making it plain that it is the player's turn, also from another tab or a pocket.

import { recall } from "../../memory.js";

/** @type {AudioContext | undefined} */
let audio;
let wasMyTurn = false;

// A browser makes no sound that did not begin with a tap.
addEventListener("click", () => {
  if (!recall().bell) return;
  audio ??= new AudioContext();
  audio.resume();
});

/** @param {string} title @param {boolean} isMyTurn */
export function signalTurn(title, isMyTurn) {
  document.title = isMyTurn ? `Your turn · ${title}` : `${title} · Parlour`;
  if (isMyTurn === wasMyTurn) return;
  wasMyTurn = isMyTurn;
  document
    .querySelector("link[rel=icon]")
    ?.setAttribute("href", isMyTurn ? "/icon-turn.svg" : "/icon.svg");
  if (isMyTurn && audio && recall().bell) chime(audio);
}

/** @param {AudioContext} context */
function chime(context) {
  const tone = new OscillatorNode(context, { frequency: 880 });
  const gain = new GainNode(context, { gain: 0.15 });
  gain.gain.setTargetAtTime(0, context.currentTime, 0.08);
  tone.connect(gain).connect(context.destination);
  tone.start();
  tone.stop(context.currentTime + 0.5);
  if (navigator.vibrate) navigator.vibrate(60);
}
