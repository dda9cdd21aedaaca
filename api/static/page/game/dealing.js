// The ways to get a deal that is sure to be solvable.

import { say } from "../dom.js";
import { ask } from "../server/api.js";
import { inPlainWords } from "../server/plain_words.js";
import { openDeal } from "./opening.js";
import { savedGames } from "./saved.js";

/** @param {Terms} terms @param {string} [difficulty] */
export function dealWinnable(terms, difficulty) {
  const { game, rules, goal, max_moves } = terms;
  return openDeal(async (search) => {
    say("Finding a deal that can be won…");
    const request = { game, rules, goal, max_moves, difficulty, solution: false };
    const { deals, text } = await ask("generate", request, search);
    if (deals.length === 0) throw new Error(inPlainWords(text));
    return { start: { terms, cards: { deal: deals[0].deal }, label: { difficulty } } };
  });
}

/**
 * The daily deal is the same for everyone, so the player's goal does not apply. If the player has
 * begun today's deal already, that game is opened.
 * @param {Terms} terms @param {string} [difficulty]
 */
export function dealDaily({ game, rules, scoring }, difficulty) {
  return openDeal(async (search) => {
    say("Finding today's deal…");
    const { deal, date } = await ask("daily", { game, rules, difficulty }, search);
    const label = { daily: date, difficulty };
    const begun = savedGames().find(
      ({ start }) =>
        start.label.daily === date && start.terms.game === game && start.cards.deal === deal,
    );
    if (begun) return begun;
    return {
      start: { terms: { game, rules, scoring }, cards: { deal }, label },
      remark: "Everyone has this deal today, and it can be won. Can you match the par?",
    };
  });
}
