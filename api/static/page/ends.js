// Where on the table a move starts, and where it ends.

import { drawButton, spots, topOf } from "./table.js";
import { turnsStock } from "./words.js";

const RANKS = "A23456789TJQK";

/** Of like cards in a pile, a move means the uppermost. @param {Move} move */
export function sourceOf(move) {
  if (turnsStock(move)) return drawButton ?? spots.findLast((s) => s.place.pile === "stock");
  return spots.findLast((s) => s.place.pile === move.from && (!move.card || s.card === move.card));
}

/** The second card of a pair. @param {Move} move */
export const partnerOf = (move) =>
  move.with ? spots.findLast((spot) => spot.card === move.with) : undefined;

/** Foundations and cells share a name, so the cards there narrow it down. @param {Move} move */
export function targetsOf(move) {
  const partner = partnerOf(move);
  if (partner) return [partner];
  const [rank, suit] = move.card ?? "";
  const tops = spots.filter((s) => !s.card && s.place.pile === move.to).map((s) => topOf(s.place));
  const byRank = tops.filter((top) => top.place.rank === rank);
  const sameSuit = tops.filter(
    ({ card }) => move.to === "f" && card && card[1] === suit && card !== move.card,
  );
  const oneLower = sameSuit.filter(({ card }) => card?.[0] === RANKS[RANKS.indexOf(rank) - 1]);
  const free = tops.filter((top) => !top.card).slice(0, 1);
  const likeliestFirst = [byRank, rank === "A" ? free : [], oneLower, sameSuit, free];
  return likeliestFirst.find((found) => found.length > 0) ?? tops;
}

/**
 * A swap or a pair as it is made from its other end. The server lists only one way round.
 * @param {Move} move @returns {Move | undefined}
 */
export function reversed(move) {
  const partner = partnerOf(move);
  if (partner) return { from: partner.place.pile, to: move.to, card: move.with, with: move.card };
  return move.card || turnsStock(move) ? undefined : { from: move.to, to: move.from };
}
