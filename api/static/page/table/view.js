// Shows the game on the table: its cards, what the player holds, and any advice.

import { app, changed, onChangeOfGame } from "../app.js";
import { nameableSpots } from "../copy/namer.js";
import { get, say } from "../dom.js";
import { REDEAL, turnsStock } from "../game/moves.js";
import { actionInWords } from "../words.js";
import { drawArrows } from "./arrows.js";
import { endOf, otherOf, sourceOf, targetOf, waysIn } from "./ends.js";
import { keepFocus } from "./focus.js";
import { draggedSpot } from "./gestures.js";
import { heldSpot, turnsOnClick } from "./hand.js";
import { howToMove } from "./instructions.js";
import { isOpenStock } from "./places.js";
import { slotsFor } from "./slots.js";
import { showStock } from "./stock.js";
import { draw, mark, offer, setPlaces, spots, topOf } from "./table.js";

/** @typedef {import("../game/session.js").Session} Session */

/**
 * What the table had on it last.
 * @type {{ session?: Session, step?: unknown, slots: Slots, held?: HTMLElement }}
 */
let last = { slots: {} };

/** Makes the next game draw the table afresh, because the picker has drawn on it. */
export function forgetTable() {
  last = { slots: {} };
}

/** @param {Session} session */
function show(session) {
  const { game, shown, now } = session;
  const advice = app.advice?.step === shown ? app.advice : undefined;
  const restoreFocus = keepFocus();
  if (last.session !== session) {
    setPlaces(game.places);
    last = { session, slots: shown.slots ?? {} };
  }
  const slots = slotsFor(now.position, game.places, last.slots, shown.slots ?? {});
  shown.slots = slots;
  const position = { foundations: discardsOf(shown.moves), ...now.position, ...slots };
  draw(position, { peek: app.isPeeking, revealed: advice?.revealed ?? [] });
  showStock(session);
  const { held, targets } = showHand(session);
  showAdvice(advice);
  restoreFocus(held?.element === last.held ? undefined : targets[0]);
  if (last.step !== shown) say(whatHappened(session));
  last = { session, step: shown, slots, held: held?.element };
}

/** The discarded cards, for a game whose positions do not list them. @param {Move[]} moves */
const discardsOf = (moves) =>
  moves
    .filter((move) => move.to === "f")
    .flatMap((move) => [move.with ?? [], move.card ?? []].flat());

/** @param {Session} session */
function showHand(session) {
  const ways = waysIn(session.now);
  const held = draggedSpot() ?? heldSpot(session);
  const targets = held ? (ways.get(held) ?? []).map(endOf) : [];
  const stocks = session.game.places.filter(
    (place) => place.pile === "stock" && !isOpenStock(place),
  );
  const nameable = nameableSpots(session);
  const movable = [...ways.keys(), ...stocks.map(topOf).filter(turnsOnClick)];
  mark("movable", movable);
  mark("chosen", [held]);
  mark("target", targets);
  mark("nameable", nameable);
  mark("next", session.game.has_choices ? [] : movable);
  offer(held ? [held, ...targets] : [...movable, ...nameable]);
  return { held, targets };
}

/** @param {Advice} [advice] */
function showAdvice(advice) {
  const { hinted, options = [], blocking = [], links = [] } = advice ?? {};
  const from = hinted && sourceOf(hinted);
  const to = hinted && !turnsStock(hinted) ? targetOf(hinted) : undefined;
  mark("hinted", [from, to]);
  mark(
    "blocking",
    spots.filter(({ card }) => card && blocking.includes(card)),
  );
  // The style sheet gives a card with several marks the colour of its best move.
  for (const verdict of ["solvable", "unknown", "unsolvable"]) {
    const moves = options.filter((option) => option.verdict === verdict).map(({ move }) => move);
    mark(`move-${verdict}`, [...moves.map(sourceOf), ...moves.map(otherOf)]);
  }
  const lying = (/** @type {string} */ name) => spots.findLast(({ card }) => card === name);
  const arrows = [
    { from, to, kind: "hint" },
    ...links.map((link) => ({ from: lying(link.from), to: lying(link.to), kind: link.kind })),
  ];
  drawArrows(arrows.flatMap(({ from, to, kind }) => (from && to ? [{ from, to, kind }] : [])));
}

/** The last move, or else how to make one. @param {Session} session */
function whatHappened(session) {
  const { game, shown } = session;
  const prompt = promptToCopy(session);
  if (shown.made > 0)
    return `${shown.made}. ${actionInWords(shown.action, game.places)}. ${prompt}`;
  return prompt || howToMove(game);
}

/** What a copied game needs, to stay like the one in the player's app. @param {Session} session */
function promptToCopy(session) {
  const { game, shown, now } = session;
  // A deal of ours has a seed for its shuffles. Cards from elsewhere have none.
  if (game.shuffles && !now.position.seed && shown.action.move.to === REDEAL.to) {
    return "Your app will have shuffled another way: press Copy a game, and enter its cards.";
  }
  return nameableSpots(session).length > 0 ? "Select a card marked ? to name it." : "";
}

onChangeOfGame(show, "table");
new ResizeObserver(changed).observe(get("room"));
