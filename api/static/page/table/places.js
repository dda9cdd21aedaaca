// What follows from the server's description of the places.

export const NO_CARD = "--";

/** The cards on a place, the lowest first. @param {Position} position @param {Place} place */
export function cardsOn(position, { path, rank }) {
  const found = path.reduce((/** @type {any} */ part, key) => part?.[key], position);
  const cards = /** @type {string[]} */ ([found ?? []].flat()).filter(
    (card) => card !== NO_CARD && (!rank || card[0] === rank),
  );
  return path[0] === "stock" ? cards.toReversed() : cards;
}

/** Whether it is a stock whose top card shows, and is in play. @param {Place} place */
export const isOpenStock = (place) => place.path[0] === "stock" && place.hidden < place.dealt;

/** Whether it covers or is covered, as in a pyramid. @param {Place} place @param {Place[]} all */
export const overlaps = (place, all) =>
  place.covered_by.length > 0 || all.some((other) => other.covered_by.includes(place.pile));

/**
 * Whether a place that overlaps it still has its card.
 * @param {Position} position @param {Place} place @param {Place[]} all
 */
export const isCovered = (position, place, all) =>
  all.some((other) => place.covered_by.includes(other.pile) && cardsOn(position, other).length > 0);

/**
 * How many of a place's cards lie face down.
 * @param {Position} position @param {Place} place @param {Place[]} all
 */
export function faceDownOn(position, place, all) {
  const [key, index] = place.path;
  const count = cardsOn(position, place).length;
  if (key === "tableau") return position.face_down?.[index] ?? 0;
  if (isOpenStock(place)) return count - 1;
  if (key === "stock" || key === "locked") return count;
  if (key === "reserve") return place.hidden && position.stock?.length ? count : 0;
  return isCovered(position, place, all) ? place.hidden : 0;
}

/** @param {Place} place */
export const holdsOneCard = ({ path }) => path.length > 1 && path[0] !== "tableau";

/** The pile that every card goes to, if a player has no other to choose. @param {Place[]} all */
export function onlyTarget(all) {
  const piles = new Set(all.filter((place) => place.takes_cards).map((place) => place.pile));
  return piles.size === 1 ? [...piles][0] : undefined;
}
