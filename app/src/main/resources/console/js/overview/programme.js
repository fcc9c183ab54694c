// Rounds and sales as one programme.
import { count, yuan } from "../core/amounts.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { countdown, dateTime, now } from "../core/time.js";
import { cashIn, isRunning, roundTimer } from "../round/figures.js";
import { saleTimer, sent } from "../sale/figures.js";
import { addressOf, badge, figure, meter } from "../ui/parts.js";

/** A sale is on from its first reminder to its start. */
export function programme(rounds, sales) {
  const isOn = (event) =>
    event.roundId
      ? isRunning(event) || event.state === "CLOSING"
      : event.state === "SCHEDULED" && Date.parse(event.stages[0].dueAt) <= now();
  const events = [...rounds, ...sales].sort((a, b) => Date.parse(a.startsAt) - Date.parse(b.startsAt));
  const others = events.filter((event) => !isOn(event));
  return {
    current: events.filter(isOn),
    next: others.filter((event) => event.state === "SCHEDULED"),
    earlier: others.filter((event) => event.state !== "SCHEDULED").reverse(),
  };
}

const stateOf = (event) => badge(event.roundId ? "roundState" : "saleState", event.state);
const kindOf = (event) => t(event.roundId ? "overview.round" : "overview.sale");

const liveCard = (event, timer, figures, bar) =>
  h(
    event.roundId ? "a.card.festive" : "a.card",
    { href: addressOf(event) },
    h(".headline", h("div", h("p.label", kindOf(event)), h(".title", h("h2", event.title), stateOf(event))), timer),
    h(".figures.bare", figures),
    bar,
  );

export const roundCard = (round, stats) =>
  liveCard(
    round,
    roundTimer(round),
    [
      figure("cash", t("round.cashWon"), yuan(cashIn(stats.prizes, (prize) => prize.amountWon))),
      figure("won", t("round.packetsWon"), count(stats.outcomes.WON)),
      figure("participants", t("round.participants"), count(stats.participants)),
    ],
    meter(stats.outcomes.WON, round.packets, "gold"),
  );

export function saleCard(sale, stages) {
  const stage = stages.findLast(({ dueAt }) => Date.parse(dueAt) <= now()) ?? stages[0];
  return liveCard(
    sale,
    saleTimer(sale),
    [
      figure("subscribers", t("sale.subscribers"), count(sale.subscribers)),
      figure("sent", t("overview.stageSent", stage), count(sent(stage))),
    ],
    meter(sent(stage), sale.subscribers, "good"),
  );
}

export const agenda = (events) =>
  h(
    "ul.agenda",
    events.map((event) =>
      h(
        "li",
        h("time.muted", dateTime(event.startsAt)),
        h("div", h("a", { href: addressOf(event) }, event.title), h("p.facts", h("span", kindOf(event)), h("span", size(event)))),
        event.state === "SCHEDULED" ? h("b", countdown(event.startsAt)) : stateOf(event),
      ),
    ),
  );

const size = (event) =>
  event.roundId
    ? t("overview.roundSize", { n: event.packets, cash: yuan(cashIn(event.budget, (prize) => prize.amount)) })
    : t("overview.saleSize", { n: event.subscribers });
