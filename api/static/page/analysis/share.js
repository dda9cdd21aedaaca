// Copies a link to the game, or the request behind the answer on screen.

import { playing } from "../app.js";
import { field, onClick, say } from "../dom.js";
import { addressOf } from "../game/address.js";
import { asCurl } from "../server/api.js";
import { adviceFor } from "./consult.js";
import { verdictQuestion } from "./verdict.js";

/**
 * @param {string} id @param {string} what
 * @param {(session: import("../game/session.js").Session) => string} textOf
 */
function copyOnClick(id, what, textOf) {
  onClick(id, async () => {
    const session = playing();
    if (!session) return;
    const text = textOf(session);
    field("copied").value = text;
    try {
      await navigator.clipboard.writeText(text);
      say(`${what} is copied.`);
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      field("copied").hidden = false;
      field("copied").select();
      say(`${what} is selected, for you to copy.`);
    }
  });
}

copyOnClick(
  "share",
  "A link to this game",
  (session) => new URL(addressOf(session), location.href).href,
);
copyOnClick("curl", "The request", (session) =>
  asCurl(adviceFor(session)?.question ?? verdictQuestion(session)),
);
field("copied").addEventListener("blur", () => {
  field("copied").hidden = true;
});
