// Starts the console: signs in, draws the frame, and shows the page that the address names.
import { get } from "./core/api.js";
import { loadLanguage, otherLanguage } from "./core/i18n.js";
import { persist } from "./core/live.js";
import { restoreSession, session } from "./core/session.js";
import { frame } from "./shell/frame.js";
import { showPage, showWaiting } from "./shell/router.js";
import { signInPage } from "./shell/sign-in.js";

let view = new AbortController();

function draw() {
  view.abort();
  view = new AbortController();
  const main = frame(view.signal, switchLanguage);
  if (session()) {
    showPage(main, view.signal);
  } else {
    main.append(signInPage());
    main.querySelector("input").focus();
  }
}

async function switchLanguage() {
  await persist(() => loadLanguage(otherLanguage()));
  draw();
}

await persist(() => loadLanguage());
const waiting = (fault) => showWaiting(document.body, fault);
await restoreSession((key) => persist(() => get("/whoami", { key }), waiting));
addEventListener("hashchange", draw);
addEventListener("sessionchange", draw);
draw();
