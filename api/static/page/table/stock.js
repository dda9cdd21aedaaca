// Draws and redeals, and shows which of them the stock can do now.

import { get } from "../dom.js";
import { onTable } from "../game/input.js";
import { DRAW, REDEAL, single, turnsStock } from "../game/moves.js";
import { turnInWords } from "../words.js";
import { letGo } from "./hand.js";
import { isOpenStock } from "./places.js";
import { explain } from "./refusals.js";
import { putAt } from "./table.js";

/** @typedef {import("../game/session.js").Session} Session */

/** How far below the top of the stock its button lies, in card heights. */
const BUTTON_DROP = 1.07;

/** The turn that is next, whether or not it is legal now. @param {Session} session */
const nextTurn = ({ now, game }) =>
  now.legal_moves.find(turnsStock) ??
  (now.position.stock?.length || game.passes === 1 ? DRAW : REDEAL);

/** @param {Session} session */
export function turnStock(session) {
  const turn = nextTurn(session);
  if (session.now.legal_moves.includes(turn)) return session.play(single(turn));
  return explain(session, `No ${turnInWords(turn).toLowerCase()}`, turn);
}

/**
 * Usually a click on the stock turns it. A button is shown instead if that click picks up the
 * stock's top card, or if the game has a redeal but no stock.
 * @param {Session} session
 */
export function showStock(session) {
  const { game, now } = session;
  const stock = game.places.find((place) => place.pile === "stock");
  const turn = nextTurn(session);
  const isLegal = now.legal_moves.includes(turn);
  get("table").dataset.turn = isLegal ? turnInWords(turn).toLowerCase() : "none";
  const button = get("turn");
  button.hidden = stock ? !isOpenStock(stock) : game.passes === 1;
  button.textContent = turnInWords(turn);
  button.classList.toggle("idle", !isLegal);
  const parent = get(stock ? "table" : "speech");
  if (button.parentElement !== parent) parent.prepend(button);
  if (stock) putAt(button, stock.x, stock.y + BUTTON_DROP);
}

export function askForTurn() {
  onTable((session) => {
    letGo();
    return turnStock(session);
  });
}

get("turn").addEventListener("click", askForTurn);
