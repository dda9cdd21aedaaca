// Shows what the stock can do now, and says why when a click on it does nothing.

import { ask } from "./api.js";
import { attempt, get, say, textOf } from "./dom.js";
import { isOpenStock } from "./places.js";
import { drawButton, spotAt } from "./table.js";
import { cardInShort, turnInWords, turnsStock } from "./words.js";

const DRAW = { from: "stock", to: "waste" };
const REDEAL = { from: "waste", to: "stock" };

/** @type {import("./session.js").Session | undefined} */
let session;

/** The move that a click on the stock asks for. @param {Moment} now */
const wantedTurn = ({ position }) => (position.stock?.length || !position.waste ? DRAW : REDEAL);

/** @param {import("./session.js").Session} shown */
export function showStock(shown) {
  session = shown;
  const turn = session.now.legal_moves.find(turnsStock);
  get("table").dataset.turn = turn ? turnInWords(turn).toLowerCase() : "none";
  if (!drawButton) return;
  drawButton.element.textContent = turnInWords(turn ?? wantedTurn(session.now));
  drawButton.element.ariaDisabled = String(!turn);
}

/** Only the server knows why, so it is sent the move. @param {import("./session.js").Session} at */
async function explainRefusal(at) {
  const { now, start, moves } = at;
  const turn = wantedTurn(now);
  try {
    await ask("deal", { ...start, moves: [...moves, turn] });
  } catch (error) {
    const why = textOf(error).replace(/^.* is illegal: /, "");
    if (now === session?.now) say(`No ${turnInWords(turn).toLowerCase()}: ${why}`);
  }
}

get("table").addEventListener("click", (event) => {
  const spot = spotAt(event.target);
  if (spot?.place.pile !== "stock" || !session || !get("picker").hidden) return;
  const { card, place } = spot;
  const legal = session.now.legal_moves;
  if (card && isOpenStock(place)) {
    const hasMove = legal.some((move) => move.card === card || move.with === card);
    if (!hasMove) say(`${cardInShort(card)} has no partner. Press Draw for the next card.`);
  } else if (!legal.some(turnsStock)) {
    attempt(() => session && explainRefusal(session));
  }
});
