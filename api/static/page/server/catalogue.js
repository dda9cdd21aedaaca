// The games that the server has.

import { read } from "./api.js";

/** Each game under its default rules, by id. @type {Map<string, GameInfo>} */
export const games = new Map();

/** The games that have been asked for under other rules. @type {Map<string, GameInfo>} */
const variants = new Map();

export async function loadGames() {
  for (const game of await read("games")) games.set(game.id, game);
}

/** @param {string} id an id that the server has confirmed */
export const gameCalled = (id) => /** @type {GameInfo} */ (games.get(id));

/** The rules that differ from the game's defaults. @param {Terms} terms */
export function changedRules({ game, rules }) {
  const defaults = games.get(game)?.rules ?? {};
  return Object.fromEntries(Object.entries(rules).filter(([name, v]) => v !== defaults[name]));
}

/** The game as it is under these rules. @param {Terms} terms @returns {Promise<GameInfo>} */
export async function describe(terms) {
  const rules = changedRules(terms);
  const key = JSON.stringify([terms.game, rules]);
  const known = Object.keys(rules).length === 0 ? games.get(terms.game) : variants.get(key);
  const game = known ?? (await read(`games/${encodeURIComponent(terms.game)}`, rules));
  variants.set(key, game);
  return game;
}

/** The scoring that most apps use. @param {GameInfo} game */
export const usualScoring = ({ scorings }) =>
  "standard" in scorings ? "standard" : Object.keys(scorings)[0];
