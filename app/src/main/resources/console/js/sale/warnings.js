// Says what keeps a sale's reminders from going out.
import { nameOf, t } from "../core/i18n.js";
import { clock } from "../core/time.js";

export const warningText = (warning) =>
  ["OVER_QUOTA", "TOO_SLOW", "DOES_NOT_FIT", "NO_PRODUCER"].includes(warning.code)
    ? t(`warning.${warning.code}`, warning)
    : warning.message;

export const pauseText = ({ saleId, reason, since }) =>
  t(saleId ? "warning.salePaused" : "warning.channelPaused", { reason: nameOf("reason", reason), since: clock(since) });
