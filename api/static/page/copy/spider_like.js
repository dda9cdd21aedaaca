// What the places of a game tell about its likeness to Spider. A player of such a game counts
// finished suits and deals, not the cards of foundations and of a stock.

import { RANKS } from "../words.js";

/** @param {Place} place */
export const isFoundation = ({ path }) => path[0] === "foundations";

/** The ranks of a game's pack, the lowest first. @param {GameInfo} game */
export const ranksOf = ({ pack }) =>
  [...RANKS].filter((rank) => pack.some((card) => card[0] === rank));

/**
 * Whether suits leave play whole. Each then has a foundation, which no single card starts.
 * @param {GameInfo} game
 */
export function removesWholeSuits(game) {
  const foundations = game.places.filter(isFoundation);
  const hasOneForEachSuit = foundations.length * ranksOf(game).length === game.pack.length;
  return hasOneForEachSuit && foundations.every((place) => !place.starts_with);
}

/**
 * How many cards the stock has with 0, 1, 2 … deals left, if it is dealt onto the columns once.
 * For any other stock, the list is empty.
 * @param {GameInfo} game
 */
export function stockSizes({ places, passes }) {
  const stock = places.find(({ pile }) => pile === "stock");
  const columns = places.filter(({ path }) => path[0] === "tableau").length;
  const hasWaste = places.some(({ pile }) => pile === "waste");
  // Golf has no waste either, but its stock is drawn onto its only foundation.
  const drawsToFoundation = places.some((place) => isFoundation(place) && place.dealt > 0);
  if (!stock || columns === 0 || hasWaste || drawsToFoundation || passes !== 1) return [];
  const sizes = [];
  for (let size = stock.dealt; size > 0; size -= columns) sizes.unshift(size);
  return [0, ...sizes];
}
