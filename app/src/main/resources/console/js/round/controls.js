// Steers a round. Whatever changes it asks first.
import { download, path, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prizeRows, readPrizes } from "../round-form/prizes.js";
import { actionButton, confirmThen } from "../ui/dialog.js";
import { isRunning } from "./figures.js";
import { isInDoubt, sendTopUp } from "./top-up.js";

export function controls(round, refresh) {
  const route = path`/rounds/${round.roundId}`;
  const command = (name, options) => actionButton(name, round, () => post(`${route}/${name}`).then(refresh), options);
  const scheduled = round.state === "SCHEDULED";
  return [
    round.state === "OPEN" && command("pause"),
    round.state === "PAUSED" && command("resume"),
    scheduled && h("a.button", { href: `#${route}/edit` }, t("action.edit")),
    (scheduled || isRunning(round)) &&
      h("button", { type: "button", "data-action": "topUp", onclick: () => topUp(round, refresh) }, t("action.topUp")),
    isRunning(round) && command("close", { danger: true }),
    scheduled && command("cancel", { danger: true }),
    !scheduled &&
      round.state !== "CANCELLED" &&
      actionButton("export", round, () => download(`${route}/export`, `${round.roundId}.xlsx`)),
  ];
}

function topUp(round, refresh) {
  const [{ id, kind, sku, each, min, max }] = round.prizes;
  const words = {
    title: t("action.topUp.title", round),
    text: isInDoubt(round.roundId) ? t("action.topUp.inDoubt") : t("action.topUp.text"),
    verb: t("action.topUp"),
    fields: prizeRows([{ id, kind, sku, each, min, max }]),
  };
  confirmThen(words, (element) => sendTopUp(round.roundId, readPrizes(element)).then(refresh));
}
