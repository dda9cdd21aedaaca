// Playing by keyboard: the arrow keys go through the cards that can be used, and the focus follows
// the play.

import { get } from "../dom.js";
import { spotOf, spots } from "./table.js";

/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** The spots that the keyboard can reach, in reading order. */
const onOffer = () =>
  spots
    .filter((spot) => spot.element.tabIndex === 0)
    .sort((a, b) => a.place.y - b.place.y || a.place.x - b.place.x || a.depth - b.depth);

/** Notes where the focus is, and returns a function that restores it after the table is drawn. */
export function keepFocus() {
  const before = spotOf(document.activeElement);
  return (/** @type {Spot | undefined} */ wanted) => {
    if (!before) return;
    const offered = onOffer();
    const samePlace = offered.findLast((spot) => spot.place === before.place);
    const same = offered.find((spot) => spot.element === before.element);
    // A card that has been drawn takes the focus along, but the player is still at the stock.
    const kept = before.place.pile === "stock" ? samePlace : (same ?? samePlace);
    const next = (wanted ?? kept ?? offered[0])?.element ?? get("turn");
    next.focus({ preventScroll: true });
  };
}

get("table").addEventListener("keydown", (event) => {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  const offered = onOffer();
  const index = offered.findIndex((spot) => spot.element === event.target);
  offered.at((index + direction) % offered.length)?.element.focus();
});
