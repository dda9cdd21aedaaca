// A position lists the cards of its cells and foundations, but not which place, or slot, each lies
// on. This module keeps each card on the slot where it was last shown.

import { holdsOneCard, NO_CARD } from "./places.js";

/** The piles that several places share. */
const SHARED_PILES = ["cell", "reserve", "f"];

/** @param {Place} place */
const isSlot = ({ pile, path }) => SHARED_PILES.includes(pile) && path.length === 2;

/**
 * @param {Position} position @param {Place[]} places
 * @param {Slots} shown as they are on the table
 * @param {Slots} wished as the player put them, or as they were the last time at this position
 * @returns {Slots}
 */
export function slotsFor(position, places, shown, wished) {
  const keys = places.filter(isSlot).map(({ path }) => path[0]);
  return Object.fromEntries(
    [...new Set(keys)].map((key) => {
      const before = shown[key] ?? keys.filter((each) => each === key).map(() => NO_CARD);
      return [key, arrange(position[key] ?? [], before, wished[key] ?? [], key === "foundations")];
    }),
  );
}

/**
 * Gives each card a slot.
 * @param {string[]} cards @param {string[]} before @param {string[]} wished
 * @param {boolean} pilesUp whether a new card lies on an earlier one, as on a foundation
 */
function arrange(cards, before, wished, pilesUp) {
  /**
   * The reasons to put a card on a slot, with the strongest first.
   * @type {((card: string, slot: number) => boolean)[]}
   */
  const reasons = [
    (card, slot) => card === before[slot] && card === wished[slot],
    (card, slot) => card === before[slot],
    (card, slot) => pilesUp && card[1] === before[slot][1],
    (_, slot) => pilesUp && before[slot] !== NO_CARD,
    (card, slot) => card === wished[slot],
    (_, slot) => before[slot] !== NO_CARD,
    () => true,
  ];
  const slots = before.map(() => NO_CARD);
  const left = [...cards];
  for (const fits of reasons) {
    for (const slot of slots.keys()) {
      const index = slots[slot] === NO_CARD ? left.findIndex((card) => fits(card, slot)) : -1;
      if (index >= 0) [slots[slot]] = left.splice(index, 1);
    }
  }
  return slots;
}

/**
 * The slots after the player has moved a card.
 * @param {Slots} slots @param {Spot} from @param {Spot} to
 */
export function wishFor(slots, from, to) {
  const wish = structuredClone(slots);
  if (isSlot(from.place)) wish[from.place.path[0]][from.place.path[1]] = NO_CARD;
  if (isSlot(to.place) && from.card) wish[to.place.path[0]][to.place.path[1]] = from.card;
  return wish;
}

/**
 * Where the position has the card that a spot shows.
 * @param {Position} position @param {Slots} slots @param {Spot} spot @returns {Path}
 */
export function pathOf(position, slots, { place, card, depth }) {
  const [key, slot] = place.path;
  if (key === "stock") return [key, position.stock.length - 1 - depth];
  if (!isSlot(place)) return holdsOneCard(place) ? place.path : [...place.path, depth];
  const likeCardsBefore = slots[key].slice(0, slot).filter((each) => each === card).length;
  const indices = [...position[key].keys()].filter((index) => position[key][index] === card);
  return [key, indices[likeCardsBefore]];
}
