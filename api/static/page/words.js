// Cards, moves and rules as people read them.

import { overlaps } from "./places.js";

export const UNKNOWN = "??";

/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

/** @param {string} card */
export const rankOf = (card) => card[0].replace("T", "10");

/** Such as 10♠. @param {string} card */
export const cardInShort = (card) => `${rankOf(card)}${SYMBOLS[card[1]] ?? "?"}`;

/** For a screen reader. @param {string} card */
export const cardInWords = (card) =>
  card === UNKNOWN ? "unknown card" : `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;

/** Whether it is a draw or a redeal. @param {Move} move */
export const turnsStock = (move) => !move.card && [move.from, move.to].includes("stock");

/** @param {Move} turn a draw or a redeal */
export const turnInWords = (turn) => (turn.from === "stock" ? "Draw" : "Redeal");

/** @param {Move} move @param {Place[]} places */
export function moveInWords(move, places) {
  if (turnsStock(move)) return turnInWords(move);
  const [source, target] = [move.from, move.to].map((pile) => places.find((p) => p.pile === pile));
  const [from, to] = [source, target].map((place) => place?.name ?? "the foundation");
  if (!move.card) return `Swap ${from} with ${to}`;
  const card = cardInShort(move.card);
  if (move.with) return `Pair ${card} with ${cardInShort(move.with)}`;
  // Nobody counts the places of a pyramid.
  return source && overlaps(source, places) ? `${card} to ${to}` : `${card} from ${from} to ${to}`;
}

/** @param {string} name */
export const optionInWords = (name) => name.replaceAll("_", " ");

/** @param {Rules} rules */
export function rulesInWords(rules) {
  const words = { true: "yes", false: "no", null: "unlimited" };
  return Object.entries(rules)
    .map(([name, v]) => `${optionInWords(name)}: ${Reflect.get(words, String(v)) ?? v}`)
    .join(", ");
}
