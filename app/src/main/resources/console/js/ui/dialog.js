import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { form } from "./form.js";

/** Asks before `act` runs. The dialog stays open, with the reason, until that succeeds or the user backs out. */
export function confirmThen({ title, text, verb, danger = false, fields }, act) {
  const back = h("button", { type: "button", autofocus: !fields, onclick: () => dialog.close() }, t("form.back"));
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title", "data-wide": Boolean(fields), onclose: () => dialog.remove() },
    form(
      async (element) => {
        await act(element);
        dialog.close();
      },
      h("h2", { id: "dialog-title" }, title),
      h("p", text),
      fields,
      h(".actions", h(danger ? "button.danger" : "button.primary", { type: "submit" }, verb), back),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** A button that asks first, in the words under the key `action.NAME`. */
export function actionButton(name, values, act, { danger = false } = {}) {
  const verb = t(`action.${name}`);
  const words = { title: t(`action.${name}.title`, values), text: t(`action.${name}.text`, values), verb, danger };
  return h("button", { type: "button", "data-action": name, onclick: () => confirmThen(words, act) }, verb);
}
