// Where on the table a move starts, and where it ends.

import { single, turnsStock } from "../game/moves.js";
import { RANKS } from "../words.js";
import { spots, topOf } from "./table.js";

/**
 * An action as it is made from one spot. A pair or a swap can be made from either of its cards, and
 * ends on the `other`.
 * @typedef {{ action: Action, other?: Spot }} Way
 */

/**
 * The spots from which the move can be made. There are several if like cards lie in several cells.
 * Among like cards in one pile, the move's `copy` says which it is, counted from the top.
 * @param {Move} move
 */
function sourcesOf(move) {
  const fitting = spots.filter(
    ({ place, card }) => place.pile === move.from && (!move.card || card === move.card),
  );
  const fromTop = -(move.copy ?? 1);
  return fitting.filter(
    (spot) => spot === fitting.filter(({ place }) => place === spot.place).at(fromTop),
  );
}

/** @param {Move} move */
export const sourceOf = (move) =>
  turnsStock(move) ? spots.findLast(({ place }) => place.pile === "stock") : sourcesOf(move)[0];

/** The second card of a pair or a swap. @param {Move} move */
export function otherOf(move) {
  if (move.with) return spots.findLast((spot) => spot.card === move.with);
  const isSwap = move.from.startsWith("g") && !move.card;
  return isSwap ? spots.findLast((spot) => spot.place.pile === move.to) : undefined;
}

/**
 * The spot on which the move ends. All foundations share one name in a move, and so do all cells,
 * so the place is chosen by the cards that lie there.
 * @param {Move} move
 */
export function targetOf(move) {
  const [rank, suit] = move.card ?? "";
  const tops = spots.filter((s) => !s.card && s.place.pile === move.to).map((s) => topOf(s.place));
  const byRank = tops.find((top) => top.place.rank === rank);
  const sameSuit = tops.filter(
    ({ card }) => move.to === "f" && card && card[1] === suit && card !== move.card,
  );
  const oneLower = sameSuit.find(({ card }) => card?.[0] === RANKS[RANKS.indexOf(rank) - 1]);
  const free = tops.find((top) => !top.card);
  const starts = rank === free?.element.dataset.rank?.replace("10", "T") ? free : undefined;
  return otherOf(move) ?? byRank ?? starts ?? oneLower ?? sameSuit[0] ?? free ?? tops[0];
}

/** What can be done with each card. @param {Moment} now */
export function waysIn({ legal_moves, runs = [] }) {
  /** @type {Map<Spot, Way[]>} */
  const ways = new Map();
  /** @param {Spot} spot @param {Way} way */
  const add = (spot, way) => ways.set(spot, [...(ways.get(spot) ?? []), way]);
  const moves = legal_moves.filter((move) => !turnsStock(move));
  for (const action of [...moves.map(single), ...runs]) {
    const other = otherOf(action.move);
    for (const source of sourcesOf(action.move)) {
      add(source, { action, other });
      if (other) add(other, { action, other: source });
    }
  }
  return ways;
}

/** @param {Way} way */
export const endOf = ({ action, other }) => other ?? targetOf(action.move);

/** @param {Way} way @param {Spot} spot */
export const endsOn = ({ action, other }, spot) =>
  other ? other.element === spot.element : action.move.to === spot.place.pile;
