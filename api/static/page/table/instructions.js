// Tells a player how to make the first move.

import { isOpenStock, onlyTarget } from "./places.js";

/** @param {GameInfo} game */
export function howToMove({ has_choices, places, passes, most_home }) {
  const hasStock = places.some((place) => place.pile === "stock");
  if (!has_choices)
    return "This game has no choices. Select the marked card each time, or press Solution.";
  if (places.some(isOpenStock)) return "Select a card and then its partner. Draw turns the stock.";
  if (onlyTarget(places)) return "Select a card to play it.";
  const usual = "Drag a card, or select it and then its target.";
  if (!hasStock && passes !== 1) return `${usual} When no move is left, press Redeal.`;
  const press = matchMedia("(pointer: coarse)").matches ? "tap" : "click";
  return most_home ? `${usual} A double ${press} makes its obvious move.` : usual;
}
