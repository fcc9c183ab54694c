// Sends a top-up so that trying again cannot add it twice. The API adds each id once, so the id is kept until an
// answer settles it: through a closed dialog and through a reload.
import { get, path, Problem, put } from "../core/api.js";
import { t } from "../core/i18n.js";

const slot = (roundId) => `raincheck.topUp.${roundId}`;

export const isInDoubt = (roundId) => sessionStorage.getItem(slot(roundId)) !== null;

export async function sendTopUp(roundId, prizes) {
  const route = path`/rounds/${roundId}`;
  const earlierId = sessionStorage.getItem(slot(roundId));
  const id = earlierId ?? `console-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
  const settle = () => sessionStorage.removeItem(slot(roundId));
  sessionStorage.setItem(slot(roundId), id);
  try {
    await put(`${route}/top-ups/${id}`, { prizes });
    settle();
  } catch (problem) {
    // A refusal of this attempt says nothing of an earlier one.
    if (!earlierId && problem.status >= 400 && problem.status < 500) settle();
    if (earlierId && problem.status === 409 && (await get(route)).topUps.some(({ topUpId }) => topUpId === id)) {
      settle();
      throw new Problem(t("action.topUp.wasAdded"));
    }
    throw problem;
  }
}
