// The moves that a hint tells the player to make. Its `move` is only the first of them if it says
// "Draw 5 times", and its `plan` may go further than its words, so they are read from its text.

import { DRAW, REDEAL, turnsStock } from "../game/moves.js";

/** Such as "Draw twice, then redeal, then draw 3 times", up to the colon before the reason. */
const TURNS = /\b(?:Draw|Redeal)\b[^.:]*(?=:)/;

/** @param {string} text @param {Move} first the hint's move @returns {Move[]} */
export function instructedMoves(text, first) {
  const turns = turnsStock(first) && TURNS.exec(text);
  if (!turns) return [first];
  return turns[0].split(", then ").flatMap((part) => {
    if (/^redeal/i.test(part)) return [REDEAL];
    const times = part.includes("twice") ? 2 : Number(/(\d+) times/.exec(part)?.[1] ?? 1);
    return Array(times).fill(DRAW);
  });
}
