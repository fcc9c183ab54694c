// Sends a sale's message to one person, to see it on a real phone.
import { post } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { field, form, input, requiredId } from "../ui/form.js";
import { notice } from "../ui/parts.js";

export function testSend(route) {
  const result = h(".contents", { role: "status", id: "test-result" });

  async function send(element) {
    patch(result);
    const { state, reason, detail } = await post(`${route}/test-send`, { openid: requiredId(element, "openid") });
    patch(
      result,
      state === "SENT"
        ? notice("good", t("testSend.sent"))
        : notice("bad", nameOf("reason", reason), h("span.muted", detail)),
    );
  }
  return form(send, h(".inline", field(t("testSend.to"), input("openid")), h("button", t("testSend.send"))), result);
}
