// The palette that opens on an unknown card which has turned up.

import { app, changed, onChangeOfGame, playing } from "../app.js";
import { dialog, get, onClick, say, write } from "../dom.js";
import { pathOf } from "../table/places.js";
import { mark, spots } from "../table/table.js";
import { cardInShort, UNKNOWN } from "../words.js";
import { cardsNamedIn, Palette } from "./palette.js";
import { nameCard } from "./unknown.js";

/** @typedef {import("../game/session.js").Session} Session */

const GAP_PIXELS = 6;

const palette = new Palette(get("namer-palette"), pick);
/** The card that the palette is open on. @type {Spot | undefined} */
let naming;
/** It can be taken back until the next move. @type {{ step: unknown, spot: Spot, where: { at: Path, start: Path }, card: string } | undefined} */
let lastNamed;

/** @param {Session} session @param {Spot} spot */
function whereIs({ now }, { place, depth }) {
  const path = String(pathOf(now.position, place, depth));
  return now.to_name?.find(({ at }) => String(at) === path);
}

/** @param {Session} session */
export const nameableSpots = (session) =>
  spots.filter((spot) => spot.card === UNKNOWN && !spot.isBuried && whereIs(session, spot));

/** @param {Session} session @param {Spot} spot */
export function openNamer(session, spot) {
  naming = spot;
  palette.show(session.game, session.unseen, cardsNamedIn(session.start.cards));
  write("namer-title", `Which card has turned up in ${spot.place.name}?`);
  const namer = dialog("namer");
  if (!namer.open) namer.showModal();
  // Under the card, or else over it. It then stays put, so that a row of cards is named quickly.
  const { top, bottom, left, width } = spot.element.getBoundingClientRect();
  const below = bottom + GAP_PIXELS;
  const y =
    below + namer.offsetHeight < innerHeight ? below : top - namer.offsetHeight - GAP_PIXELS;
  const x = Math.min(left + (width - namer.offsetWidth) / 2, innerWidth - namer.offsetWidth);
  Object.assign(namer.style, { top: `${Math.max(y, 0)}px`, left: `${Math.max(x, 0)}px` });
  changed();
}

/** @param {string} card */
function pick(card) {
  const session = playing();
  const where = session && naming && whereIs(session, naming);
  if (!session || !naming || !where) return;
  nameCard(session, where, card);
  lastNamed = { step: session.step, spot: naming, where, card };
  changed();
  say(`That is the ${cardInShort(card)}.`);
  const [next] = nameableSpots(session);
  if (next) openNamer(session, next);
  else dialog("namer").close();
}

onChangeOfGame((session) => {
  if (lastNamed?.step !== session.step) lastNamed = undefined;
  get("rename").hidden = !lastNamed;
  write("rename", lastNamed ? `Not the ${cardInShort(lastNamed.card)}?` : "");
  const isOpen = dialog("namer").open;
  mark("naming", [
    spots.find((s) => isOpen && s.place === naming?.place && s.depth === naming.depth),
  ]);
}, "overlays");

onClick("rename", () => {
  if (!app.session || !lastNamed) return;
  const { where, card, spot } = lastNamed;
  lastNamed = undefined;
  nameCard(app.session, where, UNKNOWN);
  app.session.unseen.push(card);
  changed();
  openNamer(app.session, spot);
});
get("namer").addEventListener("keydown", (event) => palette.type(event) && event.preventDefault());
get("namer").addEventListener("close", changed);
