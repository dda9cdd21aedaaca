// A game in the part of the address that is never sent to the server, so that it can be shared.

import { changedRules } from "../server/catalogue.js";
import { actionText, readAction } from "./moves.js";

const DIFFICULTIES = ["easy", "medium", "hard", "expert"];

/**
 * A deal and one line in it. The table shows the position after `at` moves.
 * @typedef {{ start: Start, actions?: Action[], at?: number,
 *   isReviewed?: boolean, remark?: string }} Opening
 */

/** @param {import("./session.js").Session} session */
export function addressOf({ start: { terms, cards, label }, line, step, isReviewed }) {
  const rules = Object.entries(changedRules(terms));
  const parts = {
    game: terms.game,
    ...Object.fromEntries(rules.map(([name, value]) => [`rule.${name}`, String(value)])),
    deal: cards.deal,
    position: JSON.stringify(cards.position),
    ...label,
    scoring: terms.scoring,
    home: terms.goal?.home,
    cards: terms.goal?.cards?.join("."),
    max_moves: terms.max_moves,
    review: isReviewed ? "yes" : undefined,
    at: step.next ? step.made : undefined,
    // The moves come last, so that a link which is cut short loses nothing else.
    moves:
      line
        .slice(1)
        .map(({ action }) => actionText(action))
        .join(".") || undefined,
  };
  const given = Object.entries(parts).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** What the address says. The server checks it later. @returns {Opening | undefined} */
export function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const text = (/** @type {string} */ key) => parts.get(key) ?? undefined;
  const number = (/** @type {string} */ key) => Number.parseInt(text(key) ?? "", 10) || undefined;
  if (parts.size === 0) return undefined;
  const options = [...parts].filter(([key]) => key.startsWith("rule."));
  const goal = { home: number("home"), cards: text("cards")?.split(".") };
  const [board, daily] = [text("position"), text("daily")];
  const start = {
    terms: {
      game: text("game") ?? "",
      rules: Object.fromEntries(options.map(([key, value]) => [key.replace("rule.", ""), value])),
      scoring: text("scoring"),
      goal: goal.home || goal.cards ? goal : undefined,
      max_moves: number("max_moves"),
    },
    cards: board ? { board } : { deal: text("deal") ?? "1" },
    label: {
      daily: daily && Date.parse(daily) ? daily : undefined,
      difficulty: DIFFICULTIES.find((each) => each === text("difficulty")),
    },
  };
  const at = parts.has("at") ? (number("at") ?? 0) : undefined;
  return { start, at, isReviewed: parts.has("review"), ...readLine(text("moves")) };
}

/** The actions, up to the first that cannot be read. @param {string | undefined} text */
function readLine(text) {
  const actions = [];
  for (const part of text ? text.split(".") : []) {
    const action = readAction(part);
    if (!action) return { actions, remark: "The link is damaged, so its last moves are missing." };
    actions.push(action);
  }
  return { actions };
}
