// A uPlot chart in the console's colours, which fills its box and follows its size.
import uPlot from "../../webjars/uplot/dist/uPlot.esm.js";
import { h } from "../core/dom.js";

export { uPlot };

const rootStyle = () => getComputedStyle(document.documentElement);

export const colour = (name) => rootStyle().getPropertyValue(`--${name}`);
export const rem = (n) => Math.round(n * parseFloat(rootStyle().fontSize));

/** Steps that keep an axis of counts to whole numbers. */
export const WHOLE_STEPS = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat();

export const fromZero = (_, least, most) => [0, Math.max(most ?? 0, 4) * 1.1];

export const axis = (more) => ({
  stroke: colour("muted"),
  font: `${rem(0.78)}px ${rootStyle().fontFamily}`,
  size: rem(2),
  grid: { stroke: colour("line"), width: 1 },
  ticks: { show: false },
  ...more,
});

/** A fill that fades toward the foot of the chart. */
export const fading = (name) => (plot) => {
  const gradient = plot.ctx.createLinearGradient(0, 0, 0, plot.ctx.canvas.height);
  gradient.addColorStop(0, `${colour(name)}66`);
  gradient.addColorStop(1, `${colour(name)}00`);
  return gradient;
};

/** `draw` takes uPlot's columns, or null to show `placeholder`, and a sentence for those who cannot see the chart. */
export function chart(signal, placeholder, options) {
  const canvas = h(".plot");
  const note = h("p.empty", placeholder);
  const element = h(".chart", { role: "img", "aria-label": placeholder, "data-empty": true }, canvas, note);
  const plot = new uPlot(
    { width: 300, height: 150, legend: { show: false }, cursor: { show: false }, ...options },
    options.series.map(() => []),
    canvas,
  );
  const sizes = new ResizeObserver(([{ contentRect: box }]) => {
    if (box.width) plot.setSize({ width: box.width, height: box.height });
  });
  sizes.observe(element);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    plot.destroy();
  });

  function draw(columns, summary) {
    element.toggleAttribute("data-empty", !columns);
    element.ariaLabel = columns ? summary : placeholder;
    if (columns) plot.setData(columns);
  }
  return { element, draw };
}
