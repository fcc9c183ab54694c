// Starts the console: signs in, draws the frame, and shows the page that the address names.
import { get } from "./core/api.js";
import { loadLanguage, otherLanguage } from "./core/i18n.js";
import { restoreSession, session } from "./core/session.js";
import { frame } from "./shell/frame.js";
import { showPage } from "./shell/router.js";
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
  await loadLanguage(otherLanguage());
  draw();
}

await Promise.all([loadLanguage(), restoreSession((key) => get("/whoami", { key }))]);
addEventListener("hashchange", draw);
addEventListener("sessionchange", draw);
draw();
