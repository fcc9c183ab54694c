// A shopper's phone, beside the messages that the WeChat stand-in received.
import { get, list } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/live.js";
import { clock } from "../core/time.js";
import { isRunning } from "../round/figures.js";
import { choice } from "../ui/choice.js";
import { field, input } from "../ui/form.js";
import { messageCard } from "../ui/message.js";
import { card, empty, heading } from "../ui/parts.js";
import { rain } from "./rain.js";

const EVERY_MS = 1000;
const MOST_CHOICES = 8;

export function phonePage(signal) {
  let chosen;
  const user = input("userId", "guest");
  const phone = rain(signal, () => user.value.trim());
  const choices = h("div", { id: "rains" });
  const messages = h(".messages", { id: "messages" });

  function choose(roundId) {
    chosen = roundId;
    refresh();
  }

  const refresh = poll(signal, EVERY_MS, async () => {
    const [rounds, received] = await Promise.all([list("/rounds"), get("/sandbox/messages")]);
    const running = rounds.filter(isRunning).sort((a, b) => Date.parse(b.startsAt) - Date.parse(a.startsAt));
    const round = running.find(({ roundId }) => roundId === chosen) ?? running[0];
    const options = running.slice(0, MOST_CHOICES).map(({ roundId, title }) => [roundId, title]);
    phone.show(round);
    patch(choices, running.length > 1 && choice(options, round.roundId, choose));
    patch(messages, received.items.length ? received.items.map(message) : empty(t("phone.noMessages")));
  });

  return h(
    ".page.narrow",
    heading(t("phone.title")),
    h(
      ".phone-page",
      phone.element,
      h(
        ".stack.roomy",
        card(t("phone.shopper"), field(t("user.id"), user, t("phone.hint")), choices),
        card(t("phone.messages"), messages),
      ),
    ),
  );
}

const message = ({ openid, at, data, link }) =>
  h(".stack", h(".spaced.muted", h("span", openid), h("time", clock(at))), messageCard({ data, url: link }));
