// Reads and writes amounts. Cash is whole fen throughout: no fraction of a yuan is ever a float.
import { locale, t } from "./i18n.js";

const NUMBER = /^(\d{1,3}(?:,\d{3}){1,3}|\d{1,13})(?:\.(\d{0,2})0*)?$/;

export const count = (n) => n.toLocaleString(locale());
export const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
export const percent = (part, whole) =>
  (whole ? part / whole : 0).toLocaleString(locale(), { style: "percent", maximumFractionDigits: 1 });

/** A chance as it was set: however small, it is not rounded to none. */
export const chance = (share) => share.toLocaleString(locale(), { style: "percent", maximumSignificantDigits: 10 });

/** 123456 gives "1234.56", as it would be typed. */
export const plainYuan = (fen) => String(fen).padStart(3, "0").replace(/\d\d$/, ".$&");

export const yuan = (fen) => `¥${plainYuan(fen).replace(/\B(?=(\d{3})+\.)/g, ",")}`;

export function amount(kind, n) {
  if (kind === "CASH") return yuan(n);
  if (kind === "COIN") return t("amount.coins", { n });
  return kind === "COUPON" ? t("amount.coupons", { n }) : count(n);
}

/** The fen in a typed sum of yuan, or null. It takes full-width digits, ¥ and 元, and never rounds. */
export function parseYuan(text) {
  const parts = NUMBER.exec(typed(text).replace(/^¥ ?| ?元$/g, ""));
  return parts && Number(parts[1].replaceAll(",", "") + (parts[2] ?? "").padEnd(2, "0"));
}

/** A typed whole number, or null. */
export function parseCount(text) {
  const parts = NUMBER.exec(typed(text));
  return parts && !Number(parts[2] ?? 0) ? Number(parts[1].replaceAll(",", "")) : null;
}

/** A typed decimal, times ten to the power of `shift`, or null. */
export function parseDecimal(text, shift = 0) {
  const digits = typed(text);
  return /^\d+(\.\d+)?$/.test(digits) ? Number(`${digits}e${shift}`) : null;
}

// A Chinese keyboard types full-width digits, and 。 for the point.
const typed = (text) => text.normalize("NFKC").replaceAll("。", ".").trim();
