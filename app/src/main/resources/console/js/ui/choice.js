import { h } from "../core/dom.js";

/** A row of buttons, one of them pressed. Each option is a value and its label. */
export const choice = (options, chosen, choose) =>
  h(
    ".choice",
    options.map(([value, label]) =>
      h("button", { type: "button", "aria-pressed": String(value === chosen), onclick: () => choose(value) }, label),
    ),
  );
