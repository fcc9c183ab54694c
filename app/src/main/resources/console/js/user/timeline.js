// One user's wins, payouts and reminders in the order of time, the latest first.
import { amount } from "../core/amounts.js";
import { path, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { clock, dateTime } from "../core/time.js";
import { actionButton } from "../ui/dialog.js";
import { badge, empty, toneOf } from "../ui/parts.js";

/** @param link makes the link to the round or sale that a record names */
export function timeline({ wins, payouts, subscriptions, deliveries, blocks }, link, refresh) {
  const entries = [
    ...payouts.map((payout) => ofPayout(payout, link, refresh)),
    ...wins.map((win) => ofWin(win, link)),
    ...deliveries.map((delivery) => ofReminder(delivery, link)),
    ...subscriptions.flatMap((subscription) => ofSubscription(subscription, deliveries, link)),
    ...blocks.map(({ at, action, key }) => ({ kind: "block", at, title: t(`user.event.${action}`), facts: [key] })),
  ];
  if (entries.length === 0) return empty(t("user.nothing"));
  return h("ol.timeline", entries.sort((a, b) => Date.parse(b.at) - Date.parse(a.at)).map(line));
}

const line = ({ kind, at, title, set, state, facts, more }) =>
  h(
    "li",
    { "data-kind": kind, "data-tone": toneOf(state) },
    h("time.muted", dateTime(at)),
    h(
      "div",
      h(".title", h("b", title), set && badge(set, state)),
      h("p.facts", facts.filter(Boolean).map((fact) => h("span", fact))),
      more,
    ),
  );

const prize = ({ packet }) => [amount(packet.kind, packet.amount), packet.sku].filter(Boolean).join(" ");

const ofWin = (win, link) => ({
  kind: "win",
  at: win.wonAt,
  state: "WON",
  title: t("user.event.win", { prize: prize(win) }),
  facts: [link(win), t("user.packet", { number: String(win.packet.number) })],
});

const ofPayout = (payout, link, refresh) => ({
  kind: "payout",
  at: payout.changedAt,
  set: "payoutState",
  state: payout.state,
  title: t("user.event.payout", { prize: prize(payout) }),
  facts: [link(payout), payout.payoutId, t("user.attempts", { n: payout.attempts }), payout.reason],
  more:
    payout.state === "REJECTED" &&
    actionButton("retry", { prize: prize(payout) }, () => post(path`/payouts/${payout.payoutId}/retry`).then(refresh)),
});

const ofReminder = (reminder, link) => ({
  kind: "reminder",
  at: reminder.occurredAt ?? reminder.dueAt,
  set: "reminderState",
  state: reminder.state,
  title: t("sale.stage", reminder),
  facts: [link(reminder), reminder.reason && nameOf("reason", reminder.reason)],
  more: reminder.attempts?.map(({ at, outcome, code, requestId }) =>
    h("p.facts", [clock(at), nameOf("reason", outcome), code, requestId].filter(Boolean).map((fact) => h("span", fact))),
  ),
});

/** The notifier's record of a reminder has its attempts, so the subscription adds only those that it lacks. */
function ofSubscription({ saleId, subscribedAt, reminders }, deliveries, link) {
  const isRecorded = ({ stage, dueAt }) =>
    deliveries.some((delivery) => delivery.saleId === saleId && delivery.stage === stage && delivery.dueAt === dueAt);
  return [
    ...reminders.filter((reminder) => !isRecorded(reminder)).map((reminder) => ofReminder({ saleId, ...reminder }, link)),
    { kind: "subscription", at: subscribedAt, title: t("user.event.subscribe"), facts: [link({ saleId })] },
  ];
}
