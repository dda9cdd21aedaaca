// Names an unknown card of a game in progress. The name goes into the start, so it is never
// forgotten: not by Undo, and not when the stock comes round again.

import { UNKNOWN } from "../words.js";

/** @typedef {import("../game/session.js").Session} Session */

/** Advice needs every card that is face up, but for those buried in the waste. @param {Moment} now */
export const mustNameFirst = ({ to_name = [], position }) =>
  to_name.some(({ at: [key, index] }) => key !== "waste" || index === position.waste.length - 1);

/** @param {Position} position @param {Path} path @param {string} card */
function withCard(position, path, card) {
  const copy = structuredClone(position);
  const pile = path.slice(0, -1).reduce((/** @type {any} */ part, key) => part[key], copy);
  pile[path[path.length - 1]] = card;
  return copy;
}

/**
 * The table shows it at once. What follows from it has to come from the server again.
 * @param {Session} session @param {{ at: Path, start: Path }} where
 * @param {string} card `??` takes a name back
 */
export function nameCard(session, where, card) {
  const { start, shown, now } = session;
  session.start = {
    ...start,
    cards: { position: withCard(start.cards.position ?? {}, where.start, card) },
  };
  for (const step of session.root.tree()) step.forgetPosition();
  const others = now.to_name?.filter(({ at }) => String(at) !== String(where.at)) ?? [];
  const to_name = card === UNKNOWN ? [...others, where] : others;
  shown.moment = { ...now, position: withCard(now.position, where.at, card), to_name };
  shown.ahead = "wanted";
  if (session.unseen.includes(card)) session.unseen.splice(session.unseen.indexOf(card), 1);
}
