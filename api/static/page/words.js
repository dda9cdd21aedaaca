// Cards, moves and rules as people read them.

import { turnsStock } from "./game/moves.js";

export const UNKNOWN = "??";
export const RANKS = "A23456789TJQK";
export const SUITS = "SHCD";

/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** Apps differ most in these rules, so they are named even when they have their defaults. */
export const RULES_ALWAYS_NAMED = ["draw", "suits"];

/** @param {string} card */
export const rankOf = (card) => card[0].replace("T", "10");

/** @param {string} card */
export const isRed = (card) => "DH".includes(card[1]);

/** Such as 10♠. @param {string} card */
export const cardInShort = (card) => `${rankOf(card)}${SYMBOLS[card[1]] ?? ""}`;

/** The cards that a sentence names, in the form 10♠. @param {string} text */
export const cardsIn = (text) =>
  [...SUITS]
    .flatMap((suit) => [...RANKS].map((rank) => rank + suit))
    .filter((card) => text.includes(cardInShort(card)));

/** For a screen reader. @param {string} card */
export const cardInWords = (card) =>
  card === UNKNOWN ? "unknown card" : `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Move} turn a draw or a redeal */
export const turnInWords = (turn) => (turn.from === "stock" ? "Draw" : "Redeal");

/** @param {Action} action @param {Place[]} places */
export function actionInWords({ move, moves }, places) {
  if (turnsStock(move)) return turnInWords(move);
  const [from, to] = [move.from, move.to].map(
    (pile) => places.find((place) => place.pile === pile)?.name ?? "the foundation",
  );
  if (!move.card) return `Swap ${from} with ${to}`;
  const card = cardInShort(move.card);
  if (move.with) return `Pair ${card} with ${cardInShort(move.with)}`;
  return `${card}${moves.length > 1 ? " and its run" : ""} to ${to}`;
}

/** @param {string} name */
export const optionInWords = (name) => capitalised(name.replaceAll("_", " "));

/** @param {Value} value */
export function valueInWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "unlimited").replaceAll("-", " ") || "none";
}

/** @param {Rules} rules @param {Rules} defaults */
export function rulesInWords(rules, defaults) {
  return Object.entries(rules)
    .filter(([name, value]) => value !== defaults[name] || RULES_ALWAYS_NAMED.includes(name))
    .map(([name, value]) => `${optionInWords(name).toLowerCase()}: ${valueInWords(value)}`)
    .join(", ");
}

/** Empty if the game is simply to be won. @param {Terms} terms */
export function goalInWords({ goal, max_moves }) {
  if (!goal && !max_moves) return "";
  const wanted = [
    goal?.home && counted(goal.home, "card"),
    ...(goal?.cards ?? []).map(cardInShort),
  ];
  const what = goal ? `${wanted.filter(Boolean).join(" and ")} home` : "win";
  return `Goal: ${what}${max_moves ? ` within ${counted(max_moves, "move")}` : ""}`;
}

/** Such as "Daily challenge, 2 Jan 2027 · hard · deal 42". @param {Start} start */
export function dealInWords({ cards, label }) {
  /** @type {Intl.DateTimeFormatOptions} */
  const format = { dateStyle: "medium", timeZone: "UTC" };
  const day = label.daily && new Date(label.daily).toLocaleDateString("en-GB", format);
  const deal = cards.deal ? `deal ${cards.deal.replace(/^pysol:/, "")}` : "copied position";
  const parts = [day && `daily challenge, ${day}`, label.difficulty, deal];
  return capitalised(parts.filter(Boolean).join(" · "));
}
