// A sale's heading, totals and stages.
import { count, percent, sum } from "../core/amounts.js";
import { h } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { clock, countdown, dateTime, exactly, now, secondsIn } from "../core/time.js";
import { badge, breakdown, figure, headline, timer, toneOf } from "../ui/parts.js";

const USUAL_PATH = ["SCHEDULED", "QUEUED", "SENT", "DELIVERED"];

const inStates = (stage, ...states) => sum(states, (state) => stage.states[state] ?? 0);

export const sent = (stage) => inStates(stage, "SENT", "DELIVERED", "UNDELIVERED");

export const saleTimer = (sale) => sale.state === "SCHEDULED" && timer(t("timer.startsIn"), countdown(sale.startsAt));

export const saleHeadline = (sale) =>
  headline(sale.title, badge("saleState", sale.state), [sale.saleId, dateTime(sale.startsAt)], saleTimer(sale));

export function totals(sale, stages) {
  const total = (...states) => sum(stages, (stage) => inStates(stage, ...states));
  const finish = stages.find((stage) => stage.expectedFinish);
  const [all, delivered] = [sum(stages, sent), total("DELIVERED")];
  return [
    figure("subscribers", t("sale.subscribers"), count(sale.subscribers), t("sale.stagesEach", { n: stages.length })),
    figure("sent", t("sale.sent"), count(all), t("sale.waiting", { n: total("SCHEDULED", "QUEUED") })),
    figure("delivered", t("sale.delivered"), count(delivered), t("sale.ofSent", { share: percent(delivered, all) })),
    figure("failed", t("sale.failed"), count(total("FAILED", "UNDELIVERED", "EXPIRED")), t("sale.unknown", { n: total("UNKNOWN") })),
    figure("finish", t("sale.finish"), finish ? clock(finish.expectedFinish) : "–", finish ? t("sale.stage", finish) : t("sale.nothingWaits")),
  ];
}

export function stageCard(sale, stage) {
  const states = new Set([...USUAL_PATH, ...Object.keys(stage.states)]);
  const before = sale.remindBefore[stage.stage - 1];
  const toCome = sale.state === "SCHEDULED" && Date.parse(stage.dueAt) > now();
  const late = Date.parse(stage.expectedFinish) > Date.parse(stage.expiresAt);
  return h(
    "section.card",
    { "data-stage": stage.stage },
    h(".spaced", h("h2", t("sale.stage", stage)), toCome && h("b", countdown(stage.dueAt))),
    h("p.facts", before && h("span", t("sale.before", { time: exactly(secondsIn(before)) })), h("span", dateTime(stage.dueAt))),
    breakdown("reminderState", [...states].map((state) => ({ state, n: inStates(stage, state) }))),
    stage.expectedFinish &&
      h(late ? "p.error" : "p.muted", t(late ? "sale.finishesLate" : "sale.finishes", { time: dateTime(stage.expectedFinish) })),
    stage.reasons.length > 0 && [h("hr"), h("h3", t("sale.reasons")), h("ul.legend", stage.reasons.map(reasonLine))],
  );
}

const reasonLine = ({ state, reason, count: n }) =>
  h(
    "li",
    { "data-reason": reason },
    h("span.key", { "data-tone": toneOf(state), title: reason }, nameOf("reason", reason)),
    h("span.muted", nameOf("reminderState", state)),
    h("b", count(n)),
  );
