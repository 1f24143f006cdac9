// Money is a whole number of hundredths, everywhere but on the screen.

export const UNIT = 100;

/** @param {number} amount */
export const chips = (amount) =>
  (amount / UNIT).toLocaleString("en", { minimumFractionDigits: amount % UNIT ? 2 : 0 });

/** @param {number} amount */
export const dollars = (amount) => `${amount < 0 ? "−" : ""}$${chips(Math.abs(amount))}`;

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {Reply.Description} about @param {number} amount */
export const money = (about, amount) =>
  about.money === "dollars"
    ? dollars(amount).replace(/^[^.]*$/, "$&.00")
    : `${chips(amount)} ${chips(amount) === "1" ? "chip" : "chips"}`;

/** The server reads all but plain digits. @param {Link} link @param {string} text @param {string} label */
export async function readNumber(link, text, label, isMoney = false) {
  if (/^\d{1,9}$/.test(text)) return Number(text) * (isMoney ? UNIT : 1);
  const { value } = await link.ask("number", { text, money: isMoney }).catch((error) => {
    throw new Error(`${label}: ${error.message}`);
  });
  return value;
}
