// A histogram of one prize's amounts, with a choice of prize when several vary.
import { amount, count, yuan } from "../core/amounts.js";
import { h, patch } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { axis, chart, colour, fromZero, rem, uPlot, WHOLE_STEPS } from "./chart.js";
import { choice } from "./choice.js";

/** `show` takes buckets as `/stats/amounts` gives them: `prizeId`, `kind`, `min`, `max`, `won`. */
export function spread(signal, placeholder) {
  let chosen;
  let bars = [];
  const label = (bar) => bar && (bar.kind === "CASH" ? yuan(bar.min) : count(bar.min));
  const choices = h("div");
  const { element, draw } = chart(signal, placeholder, {
    padding: [rem(0.5), rem(1), 0, 0],
    scales: { x: { time: false, range: (_, first, last) => [first - 0.6, last + 0.6] }, y: { range: fromZero } },
    axes: [
      axis({
        grid: { show: false },
        space: rem(3.6),
        incrs: WHOLE_STEPS,
        values: (_, ticks) => ticks.map((i) => label(bars[Math.abs(i)]) ?? ""),
      }),
      axis({ size: rem(3.2), incrs: WHOLE_STEPS }),
    ],
    series: [{}, { fill: colour("gold"), width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.75, 60] }) }],
  });

  function show(buckets) {
    const ids = new Set(buckets.map((bucket) => bucket.prizeId));
    const prizes = [...ids].map((id) => buckets.filter((bucket) => bucket.prizeId === id));
    const varied = prizes.filter((prize) => prize.length > 1);
    bars = varied.find(([first]) => first.prizeId === chosen) ?? varied[0] ?? prizes[0] ?? [];
    const choose = (id) => {
      chosen = id;
      show(buckets);
    };
    const options = varied.map(([{ prizeId }]) => [prizeId, prizeId]);
    patch(choices, varied.length > 1 && choice(options, bars[0].prizeId, choose));
    if (bars.length === 0) return draw(null);
    const [{ kind, min }] = bars;
    draw(
      [bars.map((_, i) => i), bars.map((bar) => bar.won)],
      t("spread.summary", { min: amount(kind, min), max: amount(kind, bars.at(-1).max) }),
    );
  }
  return { element: [choices, element], show };
}
