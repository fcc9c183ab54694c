const PATIENCE_MS = 4000;

/** Tells when the statistics have fallen behind: they still lack wins that the ledger held some seconds ago. */
export function ledgerWatch() {
  let uncounted = [];
  return {
    saw(wins) {
      if (wins !== uncounted.at(-1)?.wins) uncounted.push({ wins, at: performance.now() });
    },
    isAheadOf(stats) {
      uncounted = uncounted.filter(({ wins }) => wins > stats.outcomes.WON);
      return uncounted.some(({ at }) => performance.now() - at > PATIENCE_MS);
    },
  };
}
