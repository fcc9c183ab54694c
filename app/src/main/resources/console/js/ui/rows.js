// A list of like rows in a form, which the user can lengthen and shorten.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/**
 * Keeps the names of the rows' controls as the API spells them: a control marked `data-part=".count"` in the second
 * row of `prizes` is named `prizes[1].count`.
 */
export function rows({ name, values, most, addLabel, row, next }) {
  const list = h(".rows");
  const add = h("button", { type: "button", "data-add": name, onclick: addNext }, `+ ${addLabel}`);

  function append(value) {
    const drop = h("button.quiet.drop", { type: "button", "aria-label": t("form.remove"), title: t("form.remove") }, "✕");
    const element = h(".row", row(value), drop);
    drop.onclick = () => {
      element.remove();
      changed();
      add.focus();
    };
    list.append(element);
    return element;
  }

  function addNext() {
    const element = append(next(list.children.length));
    changed();
    element.querySelector("input, select").focus();
  }

  function changed() {
    [...list.children].forEach((element, i) => {
      element.querySelectorAll("[data-part]").forEach((control) => {
        control.name = `${name}[${i}]${control.dataset.part}`;
      });
      element.querySelector(".drop").hidden = list.children.length === 1;
    });
    add.hidden = list.children.length >= most;
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  values.forEach(append);
  changed();
  return h(".stack", { "data-rows": name }, list, h("div", add));
}

/** The names of the rows that the list now has: `prizes[0]`, `prizes[1]` and so on. */
export const rowNames = (element, name) =>
  [...element.querySelectorAll(`[data-rows="${name}"] .row`)].map((_, i) => `${name}[${i}]`);
