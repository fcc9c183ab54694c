// How the queues, the reminder channel and the wallet stand.
import { count } from "../core/amounts.js";
import { get, Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { isAdmin } from "../core/session.js";
import { badge, meter } from "../ui/parts.js";

/** A part that could not be read is null, so one server that is away hides nothing about the others. */
export async function readHealth() {
  const items = async (route) => (await get(route)).items;
  const readings = [items("/backlog"), get("/reminder-channel"), get("/wallet"), isAdmin() ? items("/dead-letters") : []];
  const [backlog, channel, wallet, deadLetters] = await Promise.all(readings.map(orNull));
  const rejected = wallet?.rejected && isAdmin() ? await items("/payouts?state=REJECTED&limit=100") : [];
  return { backlog, channel, wallet, deadLetters, rejected };
}

async function orNull(reading) {
  try {
    return await reading;
  } catch (fault) {
    if (fault instanceof Problem) return null;
    throw fault;
  }
}

/** Topics carry a prefix that is a setting. */
export function queueName(topic) {
  const tail = /(?:(?:grab|round|reminder|payout)\.[a-z]+|rounds)$/.exec(topic)?.[0];
  return nameOf("topic", tail ?? topic);
}

const row = (label, value) => h(".spaced", h("span", label), value);

export const healthRows = ({ backlog, channel, wallet }) => [
  channel && [
    row(h("b", t("health.channel")), badge("serviceState", channel.state)),
    row(t("health.reminders"), h("b", count(channel.waiting))),
    row(t("health.calls"), h("b", count(channel.callsToday), channel.dailyQuota && ` / ${count(channel.dailyQuota)}`)),
    channel.dailyQuota && meter(channel.callsToday, channel.dailyQuota, "info"),
    h("hr"),
  ],
  wallet && [
    row(h("b", t("health.wallet")), badge("serviceState", wallet.state)),
    row(t("health.payouts"), h("b", count(wallet.waiting))),
    h("hr"),
  ],
  backlog && [
    h("b", t("health.queues")),
    backlog.map(({ topic, waiting }) => row(queueName(topic), h("b", count(waiting)))),
  ],
];
