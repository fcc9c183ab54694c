// The console's words, from i18n/LANGUAGE.json.
const STORED = "raincheck.language";
const LOCALES = { zh: "zh-CN", en: "en-GB" };

let language = localStorage.getItem(STORED) ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let words = {};

export const locale = () => LOCALES[language];
export const otherLanguage = () => (language === "zh" ? "en" : "zh");

export async function loadLanguage(wanted = language) {
  words = await fetch(`i18n/${wanted}.json`)
    .then((response) => response.json())
    .catch((fault) => Promise.reject(Object.assign(fault, { passing: true })));
  if (wanted !== language) localStorage.setItem(STORED, wanted);
  language = wanted;
  document.documentElement.lang = locale();
}

/** Fills in `{name}`, grouping a number's digits. `{name|one|many}` picks a word by that number. */
export function t(key, values = {}) {
  return (words[key] ?? key).replace(/\{(\w+)(?:\|([^|]*)\|([^}]*))?}/g, (_, name, one, many) => {
    const value = values[name];
    if (one !== undefined) return value === 1 ? one : many;
    return typeof value === "number" ? value.toLocaleString(locale()) : value;
  });
}

/** The name of a state, kind or reason. These are open sets, so an unknown value is shown as it came. */
export const nameOf = (set, value) => words[`${set}.${value}`] ?? value;
