// Decides what a person should look at, the worst first.
import { h } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { now, roughly } from "../core/time.js";
import { pauseText, warningText } from "../sale/warnings.js";
import { addressOf, notice } from "../ui/parts.js";
import { queueName } from "./health.js";

const LAG_SECONDS = 10;
const UNPAID_SECONDS = 300;
const QUOTA_SHARE = 0.8;

export function concerns({ backlog, channel, wallet, deadLetters, rejected }, sales) {
  const coming = sales.filter((sale) => sale.state === "SCHEDULED");
  const found = [
    [backlog, channel, wallet, deadLetters].includes(null) && notice("bad", t("attention.unread")),
    backlog?.filter((queue) => queue.oldestAgeSeconds >= LAG_SECONDS).map(lag),
    channel && ofChannel(channel, coming),
    wallet && ofWallet(wallet, rejected),
    deadLetters
      ?.filter(({ count }) => count > 0)
      .map(({ topic, count }) => notice("warn", t("attention.deadLetters", { n: count, queue: queueName(topic) }))),
    coming.map((sale) => sale.warnings.map((warning) => notice(toneOfWarning(warning), warningText(warning), saleLink(sale)))),
  ];
  const isBad = (element) => element.dataset.tone === "bad";
  return found
    .flat(Infinity)
    .filter(Boolean)
    .sort((a, b) => isBad(b) - isBad(a));
}

const toneOfWarning = ({ code }) => (code === "NO_PRODUCER" ? "bad" : "warn");

const saleLink = (sale) => h("a", { href: addressOf(sale) }, sale.title);

const lag = ({ topic, waiting, oldestAgeSeconds }) =>
  notice("bad", t("attention.lag", { queue: queueName(topic), n: waiting, age: roughly(oldestAgeSeconds) }));

function ofChannel({ state, pauses, callsToday, dailyQuota }, coming) {
  const saleOf = (pause) => coming.find(({ saleId }) => saleId === pause.saleId);
  return [
    // A shop that runs only red packets needs no channel.
    state === "NOT_CONFIGURED" && coming.length > 0 && notice("bad", t("attention.noChannel")),
    pauses.map((pause) => notice("bad", pauseText(pause), saleOf(pause) && saleLink(saleOf(pause)))),
    callsToday >= dailyQuota * QUOTA_SHARE && notice("warn", t("attention.quota", { used: callsToday, quota: dailyQuota })),
  ];
}

function ofWallet({ state, reason, waiting, rejected, oldestWonAt }, payouts) {
  const seconds = (now() - Date.parse(oldestWonAt)) / 1000;
  const roundIds = [...new Set(payouts.map((payout) => payout.roundId))];
  const stopped = state !== "RUNNING" && (waiting > 0 || state !== "NOT_CONFIGURED");
  return [
    state === "NO_WORKER"
      ? notice("bad", t("attention.noLedger"))
      : stopped &&
        notice("bad", t("attention.wallet", { state: nameOf("serviceState", state), n: waiting }), h("span.muted", reason)),
    !stopped && seconds >= UNPAID_SECONDS && notice("warn", t("attention.unpaid", { n: waiting, age: roughly(seconds) })),
    rejected > 0 &&
      notice(
        "bad",
        t("payouts.rejected", { n: rejected }),
        roundIds.map((roundId) => h("a", { href: addressOf({ roundId }) }, roundId)),
      ),
  ];
}
