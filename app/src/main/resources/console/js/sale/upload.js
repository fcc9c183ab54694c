// Imports a file of subscribers, and shows the lines that were rejected.
import { path, upload } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { controlOf, field, form, input, invalid, textOf } from "../ui/form.js";
import { card, notice, table } from "../ui/parts.js";

// The server hangs up on a larger body, and a browser would then show no reason.
const MOST_BYTES = 200 * 1024 * 1024;

export function uploadCard(route, refresh) {
  const result = h(".stack", { role: "status", id: "import-result" });

  async function send(element) {
    const [file] = controlOf(element, "file").files;
    if (!file) throw invalid("file", "upload.noFile");
    if (file.size > MOST_BYTES) throw invalid("file", "upload.tooLarge");
    const query = path`?column=${textOf(element, "column")}&sheet=${textOf(element, "sheet")}`;
    patch(result, h("p.muted", t("upload.busy")));
    const report = await upload(`${route}/subscriptions${query}`, file).finally(() => patch(result));
    patch(result, outcome(report));
    refresh();
  }

  const chooser = field(t("upload.file"), h("input", { name: "file", type: "file" }), t("upload.hint"));
  return card(
    t("upload.title"),
    form(
      send,
      h(
        ".inline",
        chooser,
        field(t("upload.column"), input("column", "", { size: 8 }), t("form.optional")),
        field(t("upload.sheet"), input("sheet", "", { size: 8 }), t("form.optional")),
        h("button.primary", { id: "import" }, t("upload.send")),
      ),
    ),
    result,
  );
}

const outcome = ({ added, existing, rejected, rejectedCount }) => [
  notice(rejectedCount ? "warn" : "good", t("upload.done", { added, existing, rejected: rejectedCount })),
  rejectedCount > 0 && table([t("upload.line"), t("upload.reason")], rejected.map(({ line, reason }) => [line, reason])),
  rejectedCount > rejected.length && h("p.muted", t("list.firstOf", { shown: rejected.length, n: rejectedCount })),
];
