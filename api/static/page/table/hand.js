// What a click or a drop means. A card is picked up first, and moves only to where it is then put.

import { nameableSpots, openNamer, touch } from "../copy/namer.js";
import { say } from "../dom.js";
import { single } from "../game/moves.js";
import { cardInShort } from "../words.js";
import { endOf, endsOn, waysIn } from "./ends.js";
import { isOpenStock, onlyTarget } from "./places.js";
import { refuse } from "./refusals.js";
import { wishFor } from "./slots.js";
import { turnStock } from "./stock.js";
import { spots, topOf } from "./table.js";

/** @typedef {import("../game/session.js").Session} Session */
/** @typedef {import("./ends.js").Way} Way */

const DOUBLE_CLICK_MILLISECONDS = 400;

/**
 * The card that has been picked up, and when.
 * @type {{ spot: Spot, time: number, step: unknown } | undefined}
 */
let held;

/** The same spot on the table as it is now, which may have been drawn anew. @param {Spot} spot */
const current = ({ place, depth, card }) =>
  spots.find((spot) => spot.place === place && spot.depth === depth && spot.card === card);

/** @param {Session} session */
export const heldSpot = (session) => (held?.step === session.step ? current(held.spot) : undefined);

export function letGo() {
  held = undefined;
}

/** @param {Session} session @param {Spot} spot */
const waysFrom = (session, spot) => waysIn(session.now).get(spot) ?? [];

/** Whether a click on it draws or redeals. @param {Spot} spot */
export const turnsOnClick = ({ place }) =>
  place.pile === "stock" && !(isOpenStock(place) && topOf(place).card);

/** @param {Session} session @param {Spot | undefined} clicked @param {number} time */
export function click(session, clicked, time) {
  const from = heldSpot(session);
  const isDouble = time - (held?.time ?? 0) < DOUBLE_CLICK_MILLISECONDS;
  letGo();
  if (!clicked) return;
  const spot = current(clicked);
  const target = spot ?? topOf(clicked.place);
  if (spot) touch(session, spot);
  if (spot && nameableSpots(session).includes(spot)) return openNamer(session, spot);
  if (!session.game.has_choices && !turnsOnClick(clicked)) return playOnlyMove(session);
  if (from && from === spot) return isDouble ? playLikeliest(session, from) : say("");
  if (from && isMeantAsTarget(session, from, target)) return drop(session, from, [target]);
  if (turnsOnClick(clicked)) return turnStock(session);
  if (spot) return pickUp(session, spot, time);
}

/**
 * For a game without choices. The card to move may be half covered, so a click on any card will do.
 * @param {Session} session
 */
function playOnlyMove(session) {
  const [move] = session.now.legal_moves;
  return move && session.play(single(move));
}

/**
 * Whether a click means to put the held card there, and not to pick up another card.
 * @param {Session} session @param {Spot} from @param {Spot} to
 */
function isMeantAsTarget(session, from, to) {
  if (to.place === from.place) return false;
  const seeksPartner = waysFrom(session, from).some((way) => way.other);
  return seeksPartner || to.place.takes_cards || turnsOnClick(to);
}

/** @param {Session} session @param {Spot} spot @param {number} time */
function pickUp(session, spot, time) {
  const ways = waysFrom(session, spot);
  const target = onlyTarget(session.game.places);
  if (!spot.card) return say("Pick up a card first, and then choose where it goes.");
  if (spot.isDown && ways.length === 0) return say("That card lies face down.", true);
  // If all cards go to one pile, one click makes the move. A pair still waits for its other card.
  if (target === spot.place.pile) return;
  if (target && ways.length === 0) return refuse(session, spot, { to: target });
  if (target && !ways[0].other) return play(session, ways[0], spot, endOf(ways[0]));
  held = { spot, time, step: session.step };
  const card = cardInShort(spot.card);
  if (ways.length === 0) return say(`The ${card} has no move now.`);
  say(
    ways[0].action.move.with ? `Which card goes with the ${card}?` : `Where does the ${card} go?`,
  );
}

/**
 * A double click sends a card home, or to its only other place.
 * @param {Session} session @param {Spot} spot
 */
function playLikeliest(session, spot) {
  const ways = waysFrom(session, spot).filter((way) => !way.other);
  const home = ways.filter(({ action }) => action.move.to.startsWith("f"));
  const ontoCards = ways.filter((way) => endOf(way).card);
  const ontoSpaces = ways.filter(({ action }) => action.move.to.startsWith("t"));
  const [way] = [home, ontoCards, ontoSpaces, ways].find((some) => some.length > 0) ?? [];
  const isAmbiguous = home.length === 0 && ontoCards.length > 1;
  return way && !isAmbiguous ? play(session, way, spot, endOf(way)) : pickUp(session, spot, 0);
}

/**
 * @param {Session} session @param {Spot} carried
 * @param {Spot[]} under the spots that the player may mean, with the likeliest first
 */
export function drop(session, carried, under) {
  letGo();
  const from = current(carried);
  if (!from) return;
  const ways = waysFrom(session, from);
  for (const target of under) {
    const way = ways.find((each) => endsOn(each, target));
    if (way) return play(session, way, from, target);
  }
  const [target] = under;
  if (!target) return say("Nothing moved: drop a card on a pile.", true);
  const isPair = onlyTarget(session.game.places) && !target.place.takes_cards && ways[0]?.other;
  if (isPair && target.card) return refuse(session, from, { to: "f", with: target.card });
  return refuse(session, from, { to: target.place.pile });
}

/** @param {Session} session @param {Way} way @param {Spot} from @param {Spot} to */
function play(session, way, from, to) {
  const slots = session.step.slots ?? {};
  session.play(way.action).slots = wishFor(slots, from, to);
}
