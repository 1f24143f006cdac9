// Money is a whole number of hundredths, everywhere but on the screen.

export const UNIT = 100;

/** @param {number} amount */
export const chips = (amount) =>
  (amount / UNIT).toLocaleString("en", { minimumFractionDigits: amount % UNIT ? 2 : 0 });

/** @param {number} amount */
export const dollars = (amount) => `${amount < 0 ? "−" : ""}$${chips(Math.abs(amount))}`;

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** As people type it: 1000, 1,000, 1 000, $25.00 or 1k. @param {string} typed @param {string} label */
export function readWhole(typed, label) {
  const text = typed.normalize("NFKC").replace("−", "-").replace("$", "").trim().toLowerCase();
  if (/^\d{1,3}\.\d{3}$/.test(text))
    throw new Error(`${label}: is ${text} a fraction? Type it without the point.`);
  if (text.replace(/\D/g, "").length > 12) throw new Error(`${label}: that number is too large.`);
  const found = /^([-+]?(?:\d{1,12}|\d{1,3}(?:[, '_]\d{3}){1,3}))(?:\.0*)? ?(k?)$/.exec(text);
  if (!found) throw new Error(`${label}: type a whole number, such as 25 or 1,000.`);
  return Number(found[1].replace(/[, '_]/g, "")) * (found[2] ? 1000 : 1);
}
