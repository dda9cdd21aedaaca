// The recent games, each with all its lines, as the browser keeps them.

import { readStored, store } from "../stored.js";
import { actionText, readAction } from "./moves.js";
import { Session } from "./session.js";

const GAMES_KEPT = 30;

/**
 * Steps are numbered from 0 for the start, and each comes after its parent.
 * @typedef {{ parent: number, action: string, by: "player" | "solver", isNext: boolean }} SavedStep
 * @typedef {{ id: string, start: Start, steps: SavedStep[], at: number, lastPlayed: number,
 *   made: number, isWon: boolean, isReviewed: boolean }} SavedGame
 */

/** The latest first. @returns {SavedGame[]} */
export const savedGames = () => readStored("games") ?? [];

/** Whether the player would miss it. @param {SavedGame} game */
export const holdsWork = ({ steps, start }) => steps.length > 0 || !start.cards.deal;

/** @param {Session} session */
export function save(session) {
  const steps = session.root.tree((step) => step.branches);
  const numbers = new Map(steps.map((step, number) => [step, number]));
  const game = {
    id: session.id,
    start: session.start,
    steps: steps.slice(1).map((step) => ({
      parent: step.parent && numbers.get(step.parent),
      action: actionText(step.action),
      by: step.by,
      isNext: step.parent?.next === step,
    })),
    at: numbers.get(session.step),
    lastPlayed: numbers.get(session.lastPlayed),
    made: session.lastPlayed.made,
    isWon: Boolean(session.lastPlayed.moment?.won),
    isReviewed: session.isReviewed,
  };
  // They are read again each time, since another tab may have saved its own.
  const others = savedGames().filter((each) => each.id !== game.id && holdsWork(each));
  store("games", [game, ...others].slice(0, GAMES_KEPT));
}

/** @param {GameInfo} game @param {SavedGame} saved */
export function restored(game, saved) {
  const session = new Session(game, saved.start);
  const steps = [session.root];
  for (const { parent, action, by, isNext } of saved.steps) {
    const step = steps[parent].child(/** @type {Action} */ (readAction(action)));
    step.by = by;
    if (isNext) steps[parent].next = step;
    steps.push(step);
  }
  const { id, isReviewed, at, lastPlayed } = saved;
  return Object.assign(session, { id, isReviewed, step: steps[at], lastPlayed: steps[lastPlayed] });
}
