// The recent games, each with all its lines, as the browser keeps them.

import { readStored, store } from "../stored.js";
import { actionText, readAction } from "./moves.js";
import { newId, Session } from "./session.js";

const GAMES_KEPT = 30;

/**
 * Steps are numbered from 0 for the start, and each comes after its parent.
 * @typedef {{ parent: number, action: string, by: "player" | "solver", isNext: boolean }} SavedStep
 * @typedef {{ id: string, start: Start, steps: SavedStep[], at: number, lastPlayed: number,
 *   namings: Naming[], made: number, isWon: boolean, isReviewed: boolean }} SavedGame
 */

/** What this tab last read or wrote of each game. @type {WeakMap<Session, string>} */
const lastSeen = new WeakMap();

/** The latest first. @returns {SavedGame[]} */
export const savedGames = () => readStored("games") ?? [];

/** Whether it has moves or copied cards, and so is worth keeping. @param {SavedGame} game */
export const holdsWork = ({ steps, start }) => steps.length > 0 || !start.cards.deal;

/** All that the player can change in a game, as a text to compare. @param {SavedGame} game */
const contentOf = ({ start, steps, at, isReviewed }) =>
  JSON.stringify([start, steps, at, isReviewed]);

/** @param {Session} session @returns {SavedGame} */
function asSaved(session) {
  const { id, start, namings, isReviewed, lastPlayed } = session;
  const steps = session.root.tree((step) => step.branches);
  const numbers = new Map(steps.map((step, number) => [step, number]));
  const numberOf = (/** @type {import("./step.js").Step} */ step) => numbers.get(step) ?? 0;
  return {
    id,
    start,
    namings,
    isReviewed,
    steps: steps.slice(1).map((step) => ({
      parent: numberOf(step.parent ?? session.root),
      action: actionText(step.action),
      by: step.by ?? "player",
      isNext: step.parent?.next === step,
    })),
    at: numberOf(session.step),
    lastPlayed: numberOf(lastPlayed),
    made: lastPlayed.made,
    isWon: Boolean(lastPlayed.moment?.won),
  };
}

/**
 * If another tab has saved the same game since, and both have changed it, this one gets a new id.
 * @param {Session} session
 */
export function save(session) {
  const games = savedGames();
  const stored = games.find(({ id }) => id === session.id);
  const game = asSaved(session);
  if (stored && contentOf(stored) !== lastSeen.get(session)) {
    if (contentOf(game) === lastSeen.get(session)) return;
    game.id = session.id = newId();
  }
  lastSeen.set(session, contentOf(game));
  const others = games.filter((each) => each.id !== game.id && holdsWork(each));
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
  const { id, namings, isReviewed, at, lastPlayed } = saved;
  lastSeen.set(session, contentOf(saved));
  return Object.assign(session, {
    id,
    namings,
    isReviewed,
    step: steps[at],
    lastPlayed: steps[lastPlayed],
  });
}
