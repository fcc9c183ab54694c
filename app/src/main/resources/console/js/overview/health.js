// How the queues, the reminder channel and the wallet stand.
import { count } from "../core/amounts.js";
import { get, Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { badge, meter } from "../ui/parts.js";

// A busy broker misses some readings, and that is just when its lag matters.
const KEEP_MS = 15_000;

/** Gives a function that reads them. A part that cannot be read is null, and hides nothing about the others. */
export function healthReader() {
  const parts = [
    async () => (await get("/backlog")).items,
    () => get("/reminder-channel"),
    () => get("/wallet"),
  ].map(lastGood);
  return async () => {
    const [backlog, channel, wallet] = await Promise.all(parts.map((read) => read()));
    return { backlog, channel, wallet };
  };
}

function lastGood(read) {
  let last = null;
  return async () => {
    try {
      last = { value: await read(), at: performance.now() };
    } catch (fault) {
      if (!(fault instanceof Problem)) throw fault;
    }
    return last && performance.now() - last.at < KEEP_MS ? last.value : null;
  };
}

/** Topics carry a prefix that is a setting. */
function queueName(topic) {
  const tail = /(?:(?:grab|round|reminder)\.[a-z]+|rounds)$/.exec(topic)?.[0];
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
    wallet.state !== "NO_WORKER" && row(t("health.payouts"), h("b", count(wallet.waiting))),
    h("hr"),
  ],
  backlog && [
    h("b", t("health.queues")),
    backlog.map(({ topic, waiting }) => row(queueName(topic), h("b", count(waiting)))),
  ],
];
