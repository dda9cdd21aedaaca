// Names an unknown card of a game in progress. The name goes into the start, so it is never
// forgotten: not by Undo, and not when the stock comes round again.

import { UNKNOWN } from "../words.js";

/** @typedef {import("../game/session.js").Session} Session */

/** @param {(string | number)[]} one @param {(string | number)[]} other */
const isSamePath = (one, other) => one.join() === other.join();

/**
 * Advice needs every card that is face up, but for those buried in the waste.
 * @param {Moment} now
 */
export const mustNameFirst = ({ to_name = [], position }) =>
  to_name.some(({ at: [key, index] }) => key !== "waste" || index === position.waste.length - 1);

/**
 * Where a card of the table lay at the start, if it is unknown or the player has named it. One of
 * several like cards is recognised only where it was named.
 * @param {Session} session @param {string} card @param {Path} at @returns {Naming | undefined}
 */
export function whereIs({ now, namings, game }, card, at) {
  const isHere = (/** @type {{ at: Path }} */ each) => isSamePath(each.at, at);
  const hasNoCopies = new Set(game.pack).size === game.pack.length;
  const found =
    card === UNKNOWN
      ? now.to_name?.find(isHere)
      : namings.findLast((each) => each.card === card && (hasNoCopies || isHere(each)));
  return found && { start: found.start, at, card };
}

/** @param {Position} position @param {Path} path @param {string} card */
function withCard(position, path, card) {
  const copy = structuredClone(position);
  const pile = path.slice(0, -1).reduce((/** @type {any} */ part, key) => part[key], copy);
  pile[path[path.length - 1]] = card;
  return copy;
}

/**
 * The table shows it at once. What follows from it has to come from the server again.
 * @param {Session} session @param {Naming} old @param {string} card
 */
export function nameCard(session, old, card) {
  const { start, shown, now, namings, unseen } = session;
  const position = withCard(start.cards.position ?? {}, old.start, card);
  session.start = { ...start, cards: { position } };
  session.namings = [
    ...namings.filter((each) => !isSamePath(each.start, old.start)),
    { ...old, card },
  ];
  session.par = undefined;
  session.revision++;
  for (const step of session.root.tree()) step.forgetPosition();
  const to_name = now.to_name?.filter(({ at }) => !isSamePath(at, old.at));
  shown.moment = { ...now, position: withCard(now.position, old.at, card), to_name };
  shown.ahead = "wanted";
  if (unseen.includes(card)) unseen.splice(unseen.indexOf(card), 1);
  if (old.card !== UNKNOWN) unseen.push(old.card);
}
