// The chart of requests and wins per second.
import { get, path } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { clock, dateTime, now } from "../core/time.js";
import { axis, chart, colour, fading, fromZero, rem, WHOLE_STEPS } from "../ui/chart.js";
import { choice } from "../ui/choice.js";
import { isRunning } from "./figures.js";

const RECENT_SECONDS = 120;
const MOST_POINTS = 600;
const DAY_SECONDS = 86_400;

export function traffic(signal, route) {
  let wholeRound = false;
  const legend = h(".chart-legend");
  const { element, draw } = chart(signal, t("traffic.none"), options());

  async function refresh(round) {
    const { from, to } = range(round, wholeRound);
    const step = Math.ceil((to - from) / MOST_POINTS);
    const query = path`?from=${instant(from)}&to=${instant(to)}&step=${step}`;
    const all = to > from ? (await get(`${route}/stats/timeline${query}`)).items : [];
    // Once a round is over, the silence after its last request would only squeeze the rest.
    const rows = isRunning(round) ? all : all.slice(0, all.findLastIndex((row) => row.requests > 0) + 2);
    const times = rows.map((row) => Date.parse(row.time) / 1000);
    const perSecond = (name) => rows.map((row, i) => row[name] / Math.max(1, Math.min(step, to - times[i])));
    const [requests, wins] = [perSecond("requests"), perSecond("won")];
    draw(rows.length > 1 ? [times, requests, wins] : null, t("traffic.summary", { requests: peak(requests), wins: peak(wins) }));

    const ranges = [
      [false, t("traffic.recent")],
      [true, t("traffic.whole")],
    ];
    patch(
      legend,
      key("red", "requests", requests),
      key("gold", "wins", wins),
      isRunning(round) && choice(ranges, wholeRound, (chosen) => (wholeRound = chosen)),
    );
  }
  return { element: h("section.card", { id: "traffic" }, h(".spaced", h("h2", t("traffic.title")), legend), element), refresh };
}

/** In epoch seconds. The second that is still running is left out, or the line would always end in a dip. */
function range(round, wholeRound) {
  const start = Math.floor(Date.parse(round.startsAt) / 1000);
  const to = Math.min(Math.floor(now() / 1000), Math.ceil(Date.parse(round.closesAt) / 1000));
  if (round.state === "CANCELLED") return { from: to, to };
  return { from: isRunning(round) && !wholeRound ? Math.max(start, to - RECENT_SECONDS) : start, to };
}

const instant = (seconds) => new Date(seconds * 1000).toISOString();
const peak = (rates) => Math.ceil(Math.max(0, ...rates));
const key = (tone, name, rates) =>
  h("span.key", { "data-tone": tone }, t(`traffic.${name}`), h("span.muted", t("traffic.peak", { n: peak(rates) })));

function options() {
  const compact = (_, ticks) => ticks.map((n) => n.toLocaleString(locale(), { notation: "compact" }));
  const rates = (scale, name, more) =>
    axis({ scale, stroke: colour(name), size: rem(3), space: rem(2.8), incrs: WHOLE_STEPS, values: compact, ...more });
  const line = (scale, name) => ({ scale, stroke: colour(name), width: rem(0.15), points: { show: false } });
  const times = (_, ticks) => ticks.map((s) => (ticks.at(-1) - ticks[0] > DAY_SECONDS ? dateTime : clock)(s * 1000));
  return {
    scales: { requests: { range: fromZero }, wins: { range: (...given) => [0, fromZero(...given)[1] * 2] } },
    axes: [
      axis({ grid: { show: false }, space: (_, i, first, last) => rem(last - first > DAY_SECONDS ? 10 : 6), values: times }),
      rates("requests", "red"),
      rates("wins", "gold", { side: 1, grid: { show: false } }),
    ],
    series: [{}, { ...line("requests", "red"), fill: fading("red") }, { ...line("wins", "gold"), fill: fading("gold") }],
  };
}
