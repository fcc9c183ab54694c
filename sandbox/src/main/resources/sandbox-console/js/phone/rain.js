// Falling packets. A tap on one is a real grab.
import { amount } from "../core/amounts.js";
import { path, post } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { roundTimer } from "../round/figures.js";

const PACKETS = 12;
const MOST_ASKS = 15;

/** `show` takes the round that rains, if there is one. */
export function rain(signal, userId) {
  let round;
  const top = h(".phone-top");
  const sky = h(".sky", Array.from({ length: PACKETS }, packet));
  const answer = h(".answer", { role: "status", id: "answer" });

  function packet(_, i) {
    const place = { "--lane": ((i * 5) % PACKETS) / PACKETS, "--turn": i / PACKETS, "--pace": 1 + (i % 3) / 5 };
    return h("button.packet", { ...place, "aria-label": t("phone.grab"), onclick: tap }, h("img", { src: "icon.svg", alt: "" }));
  }

  async function tap({ currentTarget: tapped }) {
    tapped.animate({ scale: [1, 1.5, 0], opacity: [1, 1, 0] }, 400);
    const told = await grab(round.roundId, userId(), signal).then(outcome, (problem) => h("p", problem.message));
    answer.replaceChildren(told);
  }

  function show(latest) {
    if (latest?.roundId !== round?.roundId) answer.replaceChildren();
    round = latest;
    sky.hidden = !round;
    patch(
      top,
      round
        ? [h("h2", round.title), roundTimer(round)]
        : [h("h2", t("phone.noRain")), h("a.button", { href: "#/new-round" }, t("roundForm.new"))],
    );
  }
  sky.hidden = true;
  return { element: h(".phone", top, sky, answer), show };
}

/** A 202 carries no outcome yet. The same request asks again, and cannot win twice. */
async function grab(roundId, userId, signal) {
  const request = { userId, requestId: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36) };
  for (let asked = 0; asked < MOST_ASKS && !signal.aborted; asked++) {
    const result = await post(path`/rounds/${roundId}/grabs`, request);
    if (result.outcome) return result;
  }
  return { outcome: "UNANSWERED" };
}

const outcome = ({ outcome: name, packet, userId }) =>
  h(
    "p",
    { "data-outcome": name },
    nameOf("phone.outcome", name),
    packet && [h("strong", amount(packet.kind, packet.amount)), h("a", { href: path`#/users/${userId}` }, t("phone.lookUp"))],
  );
