// The second half of a double tap would land on whatever took the place of the first button.

const MS_APART = 400;
const PIXELS_APART = 40;

/** But for those inside a `data-repeats`, such as chips and digits. */
export function ignoreDoubleTaps() {
  let last = { at: -Infinity, x: 0, y: 0, repeats: false };
  /** @param {MouseEvent} event */
  const check = (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, a, dialog.sheet");
    if (!event.detail || !control) return; // A click that counts no presses came from a keyboard.
    const { timeStamp: at, clientX: x, clientY: y } = event;
    if (control.matches("dialog") && control !== event.target) return;
    const repeats = control.closest("[data-repeats]") !== null;
    const isSecond = at - last.at < MS_APART && Math.hypot(x - last.x, y - last.y) < PIXELS_APART;
    if (isSecond && !(repeats && last.repeats)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { at, x, y, repeats };
  };
  addEventListener("click", check, { capture: true });
}
