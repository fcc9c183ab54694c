import { get, Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { beginSession } from "../core/session.js";
import { field, form, textOf } from "../ui/form.js";

export function signInPage() {
  document.title = "Raincheck";
  return h(
    ".solo",
    h("img", { src: "icon.svg", alt: "" }),
    h("h1", t("signIn.title")),
    h("p.muted", t("signIn.lead")),
    form(
      signIn,
      field(t("signIn.key"), h("input", { name: "key", type: "password", autocomplete: "current-password" })),
      h("button.primary", t("signIn.submit")),
    ),
  );
}

async function signIn(element) {
  const key = textOf(element, "key");
  const refused = (why) => new Problem(t(why), { field: "key" });
  // A header cannot carry anything else.
  if (!/^[ -~]+$/.test(key)) throw refused("signIn.wrong");
  const caller = await get("/whoami", { key }).catch((problem) => {
    throw problem.status === 401 ? refused("signIn.wrong") : problem;
  });
  if (caller.access === "UPSTREAM") throw refused("signIn.upstream");
  beginSession(key, caller);
}
