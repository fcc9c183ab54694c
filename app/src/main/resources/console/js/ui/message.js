import { h } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";

// A template numbers its fields, as in thing1 and time2.
const numberOf = (name) => Number(/\d*$/.exec(name)[0]);

/** A reminder as a phone shows it. Its link is shown, and not followed. */
export const messageCard = ({ data, url, page }) =>
  h(
    ".message",
    h("b", t("message.heading")),
    h(
      "dl",
      Object.entries(data).sort(([a], [b]) => numberOf(a) - numberOf(b)).map(([name, value]) => [
        h("dt", { title: name }, nameOf("message.field", name.replace(/\d+$/, ""))),
        h("dd", value),
      ]),
    ),
    (url ?? page) && h("p", url ?? page),
  );
