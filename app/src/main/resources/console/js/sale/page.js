// One sale, and how its reminders are going.
import { get, path, post } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/live.js";
import { isAdmin } from "../core/session.js";
import { actionButton } from "../ui/dialog.js";
import { messageCard } from "../ui/message.js";
import { card, empty, notice } from "../ui/parts.js";
import { saleHeadline, stageCard, totals } from "./figures.js";
import { testSend } from "./test-send.js";
import { uploadCard } from "./upload.js";
import { pauseText, warningText } from "./warnings.js";

const EVERY_MS = 1000;

export async function salePage(signal, id) {
  const route = path`/sales/${id}`;
  const { state } = await get(route);
  const slots = {
    headline: h(".headline"),
    controls: h(".actions"),
    warnings: h(".contents"),
    totals: h(".figures"),
    stages: h(".stages"),
    message: h(".stack"),
  };

  const refresh = poll(signal, EVERY_MS, async () => {
    const [sale, progress, channel] = await Promise.all([get(route), get(`${route}/progress`), get("/reminder-channel")]);
    if (signal.aborted) return;
    patch(slots.headline, saleHeadline(sale));
    patch(slots.controls, isAdmin() && controls(sale, route, refresh));
    patch(slots.warnings, sale.state === "SCHEDULED" && warnings(sale, channel));
    patch(slots.totals, totals(sale, progress.items));
    patch(slots.stages, progress.items.map((stage) => stageCard(sale, stage)));
    patch(slots.message, sale.message ? messageCard(sale.message) : empty(t("warning.DOES_NOT_FIT")));
    upload.hidden = sale.state === "CANCELLED";
  });
  const upload = uploadCard(route, refresh);
  upload.hidden = state === "CANCELLED";

  return h(
    ".page",
    h(".page-head", slots.headline, slots.controls),
    slots.warnings,
    slots.totals,
    h(
      ".columns.wide-narrow.top-aligned",
      h(".stack.roomy", slots.stages, isAdmin() && upload),
      card(t("sale.message"), slots.message, isAdmin() && testSend(route)),
    ),
  );
}

const controls = (sale, route, refresh) =>
  sale.state !== "CANCELLED" && [
    h("a.button", { href: `#${route}/edit`, "data-action": "move" }, t("action.move")),
    sale.state === "SCHEDULED" && actionButton("cancelSale", sale, () => post(`${route}/cancel`).then(refresh), { danger: true }),
  ];

const warnings = (sale, channel) => [
  channel.state === "NOT_CONFIGURED" && notice("bad", t("attention.noChannel")),
  channel.pauses.filter(({ saleId }) => !saleId || saleId === sale.saleId).map((pause) => notice("bad", pauseText(pause))),
  sale.warnings.map((warning) => notice("warn", warningText(warning))),
];
