// Says why a move was not made. Only the server knows, so it is sent the move.

import { playing } from "../app.js";
import { get, say } from "../dom.js";
import { ask } from "../server/api.js";
import { inPlainWords } from "../server/plain_words.js";

/** @typedef {import("../game/session.js").Session} Session */

const SHAKE = { rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] };
const SHAKE_MILLISECONDS = 260;

/** @param {Session} session @param {Spot} spot @param {{ to: string, with?: string }} end */
export function refuse(session, { place, card = "", element }, end) {
  if (!matchMedia("(prefers-reduced-motion)").matches) element.animate(SHAKE, SHAKE_MILLISECONDS);
  const opening = "Nothing moved";
  if (end.to === "stock") return say(`${opening}: no card goes to the stock.`, true);
  return explain(session, opening, { from: place.pile, card, ...end });
}

/**
 * Shows `opening` at once, and adds the reason when the server has given it.
 * @param {Session} session @param {string} opening @param {Move} move
 */
export async function explain(session, opening, move) {
  const { step } = session;
  say(`${opening}.`, true);
  const request = { ...session.positionRequest(step), moves: [...step.moves, move] };
  // The move names a card but not its depth. So the server finds no fault if a like card above the
  // chosen one can make the move.
  const { why = "the cards on it cannot go along" } = await ask("verify", request);
  const isCurrent = playing()?.step === step && get("message").textContent === `${opening}.`;
  if (isCurrent) say(`${opening}: ${inPlainWords(why)}.`, true);
}
