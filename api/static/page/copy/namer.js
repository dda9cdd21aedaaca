// The palette that opens on an unknown card which has turned up, or on one that was named wrongly.

import { app, changed, onChangeOfGame, playing } from "../app.js";
import { dialog, get, onClick, say, write } from "../dom.js";
import { holdsOneCard } from "../table/places.js";
import { pathOf } from "../table/slots.js";
import { mark, spots } from "../table/table.js";
import { cardInShort, UNKNOWN } from "../words.js";
import { cardsNamedIn, Palette } from "./palette.js";
import { Typing } from "./typing.js";
import { nameCard, whereIs } from "./unknown.js";

/** @typedef {import("../game/session.js").Session} Session */

const GAP_PIXELS = 6;

const palette = new Palette(get("namer-palette"), pick);
const typing = new Typing(palette);
/** The card that was clicked or named last. @type {{ step: unknown, spot: Spot } | undefined} */
let touched;

/** The spot of that card, unless the position has changed since. @param {Session} session */
function touchedSpot({ step }) {
  if (touched?.step !== step) return undefined;
  const { place, depth } = touched.spot;
  return spots.find((spot) => spot.place === place && spot.depth === depth);
}

/**
 * Where the card lay at the start, if the player may name or rename it.
 * @param {Session} session @param {Spot} [spot]
 */
const namingOf = (session, spot) =>
  spot?.card && !spot.isBuried
    ? whereIs(session, spot.card, pathOf(session.now.position, session.shown.slots ?? {}, spot))
    : undefined;

/** @param {Session} session */
export const nameableSpots = (session) =>
  spots.filter((spot) => spot.card === UNKNOWN && namingOf(session, spot));

/**
 * Notes a click on a card. If the player has named that card, a button offers to correct the name.
 * @param {Session} session @param {Spot} spot
 */
export function touch(session, spot) {
  touched = { step: session.step, spot };
}

/** @param {Session} session @param {Spot} spot */
export function openNamer(session, spot) {
  touch(session, spot);
  typing.clear();
  palette.show(session.game, session.unseen, cardsNamedIn(session.start.cards));
  const where = holdsOneCard(spot.place) ? "" : ` in ${spot.place.name}`;
  write("namer-title", `Which card has turned up${where}?`);
  const namer = dialog("namer");
  if (!namer.open) namer.showModal();
  // The dialog opens below the card if it fits there, and otherwise above the card.
  const { top, bottom, left, width } = spot.element.getBoundingClientRect();
  const below = bottom + GAP_PIXELS;
  const y =
    below + namer.offsetHeight < innerHeight ? below : top - namer.offsetHeight - GAP_PIXELS;
  const x = Math.min(left + (width - namer.offsetWidth) / 2, innerWidth - namer.offsetWidth);
  Object.assign(namer.style, { top: `${Math.max(y, 0)}px`, left: `${Math.max(x, 0)}px` });
  changed();
}

/** Names the touched card, and asks for the next that has turned up. @param {string} card */
function pick(card) {
  const session = playing();
  const naming = session && namingOf(session, touchedSpot(session));
  if (!session || !naming) return;
  nameCard(session, naming, card);
  app.advice = undefined;
  changed();
  say(`That is the ${cardInShort(card)}.`);
  const [next] = nameableSpots(session);
  if (next) openNamer(session, next);
  else dialog("namer").close();
}

onChangeOfGame((session) => {
  const spot = touchedSpot(session);
  const named = spot?.card !== UNKNOWN && namingOf(session, spot) ? spot?.card : undefined;
  get("rename").hidden = !named;
  write("rename", named ? `Not the ${cardInShort(named)}?` : "");
  mark("naming", dialog("namer").open ? [spot] : []);
}, "overlays");

onClick("rename", () => {
  const spot = app.session && touchedSpot(app.session);
  if (app.session && spot) openNamer(app.session, spot);
});
get("namer").addEventListener("keydown", (event) => {
  if (typing.take(event)) event.preventDefault();
});
get("namer").addEventListener("close", changed);
