// Moves, and their text in an address or a saved game.

export const DRAW = { from: "stock", to: "waste" };
export const REDEAL = { from: "waste", to: "stock" };

const PILE = /([tgf][1-9]\d?|f|stock|waste|reserve|cell)/.source;
const CARD = /([2-9ATJQK][CDHS])/.source;
const MOVE = new RegExp(`^${PILE}-${PILE}(?:-${CARD}(?:-${CARD}|-([2-8]))?)?$`);
/** A run is written as its move, and then the moves that carry it, joined by this. */
const RUN_JOINT = "_";

/** Whether it is a draw or a redeal. @param {Move} move */
export const turnsStock = (move) => !move.card && [move.from, move.to].includes("stock");

/** @param {Move} move @returns {Action} */
export const single = (move) => ({ move, moves: [move] });

/** @param {Move} move */
export const moveText = (move) =>
  [move.from, move.to, move.card, move.with, move.copy].filter(Boolean).join("-");

/** @param {Action} action */
export const actionText = ({ move, moves }) =>
  (moves.length > 1 ? [move, ...moves] : moves).map(moveText).join(RUN_JOINT);

/** @param {string} text @returns {Action | undefined} */
export function readAction(text) {
  const moves = [];
  for (const part of text.split(RUN_JOINT)) {
    const [, from, to, card, partner, copy] = MOVE.exec(part) ?? [];
    if (!from) return undefined;
    moves.push({ from, to, card, with: partner, copy: copy ? Number(copy) : undefined });
  }
  return moves.length > 1 ? { move: moves[0], moves: moves.slice(1) } : single(moves[0]);
}

/** A solver's line, with each run as one action. @param {Move[]} line @param {CarriedRun[]} runs */
export function actionsOf(line, runs = []) {
  /** @type {Action[]} */
  const actions = [];
  for (let made = 0; made < line.length; made += actions[actions.length - 1].moves.length) {
    const run = runs.find(({ first }) => first === made + 1);
    actions.push(run ? { move: run.move, moves: line.slice(made, run.last) } : single(line[made]));
  }
  return actions;
}
