// Names an unknown card of a game in progress. The name is written into the starting position, so
// it is kept after an Undo, and when the stock comes round again.

import { UNKNOWN } from "../words.js";

/** @typedef {import("../game/session.js").Session} Session */

/** @param {(string | number)[]} one @param {(string | number)[]} other */
const isSamePath = (one, other) => one.join() === other.join();

/**
 * Whether advice must wait for a name. It needs every face-up card, except those deep in the waste.
 * @param {Moment} now
 */
export const mustNameFirst = ({ to_name = [], position }) =>
  to_name.some(({ at: [key, index] }) => key !== "waste" || index === position.waste.length - 1);

/**
 * Where a card of the table lay at the start, if it is unknown or the player has named it. In a
 * game with like cards, a named card is recognised only at the place where it was named.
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
 * The table shows the card at once, and every position is then fetched from the server again.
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
