// Looks one user up, to answer "I won and got nothing".
import { count, sum, yuan } from "../core/amounts.js";
import { list, path, put, remove } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/live.js";
import { actionButton } from "../ui/dialog.js";
import { field, form, input, required } from "../ui/form.js";
import { addressOf, empty, figure, heading, notice } from "../ui/parts.js";
import { timeline } from "./timeline.js";

const EVERY_MS = 2000;
// What a user id may be, but for the two that a browser takes for steps in a path.
const USER_ID = /^(?!\.\.?$)\P{Cc}{1,128}$/u;

export async function userPage(signal, userId) {
  const search = form(
    (element) => {
      location.hash = path`/users/${required(element, "userId", (text) => USER_ID.test(text) && text, "invalid.userId")}`;
    },
    h(".inline", field(t("user.id"), input("userId", userId, { autofocus: !userId })), h("button.primary", t("user.search"))),
  );
  const found = h(".stack.roomy", { id: "user" }, !userId && empty(t("user.lead")));
  if (userId) {
    const [rounds, sales] = await Promise.all([list("/rounds"), list("/sales")]);
    const titles = new Map([...rounds, ...sales].map((event) => [addressOf(event), event.title]));
    const link = (event) => h("a", { href: addressOf(event) }, titles.get(addressOf(event)) ?? event.roundId ?? event.saleId);
    const refresh = poll(signal, EVERY_MS, async () => {
      const user = await read(userId);
      patch(found, verdicts(user), h(".figures", totals(user)), history(user, link, refresh));
    });
  }
  return h(".page.narrow", heading(t("user.title")), h(".card", search), found);
}

async function read(userId) {
  const routes = [
    path`/users/${userId}/wins`,
    path`/payouts?userId=${userId}`,
    path`/users/${userId}/subscriptions`,
    path`/users/${userId}/deliveries`,
    path`/blocked-users/${userId}/history`,
  ];
  const [wins, payouts, subscriptions, deliveries, blocks] = await Promise.all(routes.map(list));
  return { userId, wins, payouts, subscriptions, deliveries, blocks, blocked: blocks.at(-1)?.action === "block" };
}

const inState = (payouts, state) => payouts.filter((payout) => payout.state === state);
const cash = (items) => yuan(sum(items, ({ packet }) => (packet.kind === "CASH" ? packet.amount : 0)));

/** A win counts as on its way even before its payout has been made. */
function verdicts({ wins, payouts, blocked }) {
  const rejected = inState(payouts, "REJECTED").length;
  const waiting = wins.length - inState(payouts, "PAID").length - rejected;
  return [
    blocked && notice("warn", t("user.blocked")),
    wins.length === 0 && notice("info", t("user.noWins")),
    rejected > 0 && notice("bad", t("user.rejected", { n: rejected })),
    waiting > 0 && notice("warn", t("user.waiting", { n: waiting })),
    wins.length > 0 && rejected === 0 && waiting <= 0 && notice("good", t("user.allPaid")),
  ];
}

const totals = ({ wins, payouts, subscriptions }) => [
  figure("won", t("round.packetsWon"), count(wins.length)),
  figure("cash", t("round.cashWon"), cash(wins)),
  figure("paid", t("user.cashPaid"), cash(inState(payouts, "PAID"))),
  figure("subscriptions", t("user.subscriptions"), count(subscriptions.length)),
];

function history(user, link, refresh) {
  const route = path`/blocked-users/${user.userId}`;
  const block = user.blocked
    ? actionButton("unblock", user, () => remove(route).then(refresh))
    : actionButton("block", user, () => put(route).then(refresh), { danger: true });
  return h("section.card", h(".spaced", h("h2", t("user.timeline")), block), timeline(user, link, refresh));
}
