// The space that a game is drawn in. Its CSS sizes things by --cw and --ch, hundredths of that space.

import { h } from "../../dom.js";

const HEIGHT_OF_A_LOW_AREA = 260;

// Container queries would do this, but Safari 15 has none.
const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const { style, dataset } = /** @type {HTMLElement} */ (target);
    style.setProperty("--cw", `${contentRect.width / 100}px`);
    style.setProperty("--ch", `${contentRect.height / 100}px`);
    dataset.low = String(contentRect.height <= HEIGHT_OF_A_LOW_AREA);
  }
});

class PlayArea extends HTMLElement {
  connectedCallback() {
    observer.observe(this);
  }

  disconnectedCallback() {
    observer.unobserve(this);
  }
}
customElements.define("parlour-play", PlayArea);

/** @param {string} game @param {Child} board @param {object} [attributes] */
export const drawPlayArea = (game, board, attributes) =>
  h(`parlour-play.play.game-${game}`, attributes, board);
