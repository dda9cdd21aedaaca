// A player who copies a game may leave out the face-down cards. This adds them to the draft as
// unknown cards, wherever their number follows from the cards that were picked.

import { isAbort, textOf } from "../dom.js";
import { ask } from "../server/api.js";
import { inPlainWords } from "../server/plain_words.js";
import { holdsOneCard, isOpenStock, NO_CARD } from "../table/places.js";
import { counted, SUIT_NAMES, UNKNOWN } from "../words.js";
import { setUnknownUnder, unknownUnder } from "./draft.js";
import { removesWholeSuits, stockSizes } from "./spider_like.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Pile} Pile */

/** @param {Place} place */
const isColumn = (place) => place.path[0] === "tableau";

/** @param {Place} place */
const isSquaredReserve = (place) => place.pile === "reserve" && !holdsOneCard(place);

/** @param {Pile} pile */
const isCounted = (pile) => pile.isCounted || unknownUnder(pile) > 0;

/** A copy of the draft with the hidden cards that it must have. @param {Draft} draft */
export function withHiddenCards(draft) {
  const filled = draft.copy();
  fillAsDealt(filled);
  fillGrid(filled);
  return filled;
}

/**
 * If no move seems to have been made, gives each pile as many cards as it is dealt. If only the
 * stock has been played, does so for the columns alone.
 * @param {Draft} draft
 */
function fillAsDealt({ game: { places }, piles }) {
  /** @param {(place: Place) => boolean} among */
  const areAsDealt = (among) =>
    places.every((place, index) => !among(place) || looksDealt(place, piles[index]));
  if (!areAsDealt((place) => isColumn(place) || place.path[0] === "foundations")) return;
  const isWholeDeal = areAsDealt((place) => place.pile !== "stock");
  for (const [index, place] of withLongColumnsFirst(places, piles).entries()) {
    const pile = piles[index];
    if (pile.isCounted || !(isWholeDeal || isColumn(place))) continue;
    const lacking = Math.max(place.dealt - pile.cards.length, 0);
    setUnknownUnder(pile, unknownUnder(pile) + lacking);
    if (isColumn(place)) pile.turned = place.hidden;
  }
}

/**
 * Whether the pile has as many cards as a fresh deal gives it, or as many as show in a fresh deal.
 * @param {Place} place @param {Pile} pile
 */
function looksDealt(place, pile) {
  if (isColumn(place) && (pile.turned || isCounted(pile))) return false;
  const showsTop = isSquaredReserve(place) || isOpenStock(place);
  const showing = showsTop ? [0, 1] : [place.dealt - place.hidden];
  return [place.dealt, ...showing].includes(pile.cards.length);
}

/**
 * Apps differ in where Spider's last cards are dealt, and most deal them on the left.
 * @param {Place[]} places @param {Pile[]} piles
 */
function withLongColumnsFirst(places, piles) {
  const columns = places.filter(isColumn);
  const heights = columns.map(({ dealt }) => dealt);
  const showsOnlyTops = columns.every((column) => piles[places.indexOf(column)].cards.length === 1);
  if (!showsOnlyTops || Math.max(...heights) - Math.min(...heights) !== 1) return places;
  const sorted = columns.toSorted((a, b) => b.dealt - a.dealt);
  return places.map((place) => sorted[columns.indexOf(place)] ?? place);
}

/** A card of a grid is there as long as one that covers it is. @param {Draft} draft */
function fillGrid(draft) {
  for (const [index, place] of [...draft.game.places.entries()].reverse()) {
    const isCovered = place.covered_by.some((name) => draft.pileCalled(name)?.cards.length);
    if (isCovered && place.hidden) draft.piles[index].cards[0] ??= UNKNOWN;
  }
}

/**
 * The squared piles whose size the player has not given, and which does not follow from the other
 * cards. In a game that throws cards out of play, the size of the stock `isNeeded`. In any other,
 * the stock may be assumed to hold all the cards that are missing.
 * @param {Draft} draft
 */
export function uncountedIn(draft) {
  const { places } = draft.game;
  const throwsCardsOut = places.filter(({ path }) => path[0] === "foundations").length <= 1;
  /** @param {Pile} [pile] */
  const mayHideCards = (pile) => pile && pile.cards.length > 0 && !isCounted(pile);
  const isStockInDoubt = throwsCardsOut || mayHideCards(draft.pileCalled("waste"));
  const uncounted = [];
  for (const [index, place] of places.entries()) {
    const pile = draft.piles[index];
    const isStock = place.pile === "stock" && pile.cards.length < place.dealt;
    if (isStock && isStockInDoubt && !isCounted(pile))
      uncounted.push({ index, isNeeded: throwsCardsOut });
    if (isSquaredReserve(place) && mayHideCards(pile)) uncounted.push({ index, isNeeded: false });
  }
  return uncounted;
}

/**
 * The draft's position, after the server has checked it and has added any cards that it lacks, and
 * what the server has assumed for that.
 * @param {Draft} draft @param {AbortController} [search]
 * @returns {Promise<{ position: Position, assumed: string[] }>}
 */
export async function checkedPosition(draft, search) {
  const { position, terms } = draft;
  // A position has no mark for an empty cell or place of the reserve, or for an unfinished suit.
  const unmarked = ["cells", "reserve", ...(removesWholeSuits(draft.game) ? ["foundations"] : [])];
  for (const key of unmarked.filter((each) => each in position)) {
    position[key] = position[key].filter((/** @type {string} */ card) => card !== NO_CARD);
  }
  const request = {
    game: terms.game,
    rules: terms.rules,
    position,
    rest_unknown: pileForRest(draft),
  };
  const answer = await ask("deal", request, search).catch((error) => {
    throw isAbort(error) ? error : new Error(complaintAbout(draft, textOf(error)));
  });
  const stock = draft.pileCalled("stock");
  const size = answer.position.stock?.length ?? 0;
  if (stock?.isCounted && size !== stock.cards.length) {
    const given = counted(stock.cards.length, "card");
    const text = `You have given the stock ${given}, but the other cards leave it ${size}.`;
    throw new Error(complaintAbout(draft, text));
  }
  return { position: answer.position, assumed: (answer.assumed ?? []).map(inPlainWords) };
}

/** An error, with what the player can do about it here. @param {Draft} draft @param {string} text */
function complaintAbout({ game, position }, text) {
  const hasNoneFaceDown = position.face_down && Math.max(...position.face_down) === 0;
  const sentences = [
    // The server shows how to write finished suits in a board, but here they are picked.
    text.replace(/ Put a king on the foundations.*/, ""),
    hasNoneFaceDown && "Add a ? for each face-down card.",
    removesWholeSuits(game) && "To enter a suit that has left play, press Finished suits.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** The pile in which the server is to put the missing cards. @param {Draft} draft */
function pileForRest(draft) {
  // Only then does the server check that the stock is a whole number of deals.
  if (stockSizes(draft.game).length > 0) return "stock";
  if (!draft.pileCalled("stock")?.isCounted) return "stock";
  return draft.pileCalled("waste")?.cards.length ? "waste" : undefined;
}

/**
 * Says what has been added to the picked cards, so that the player can check it.
 * @param {GameInfo} game @param {Position} picked @param {Position} complete
 */
export function additionsInWords(game, picked, complete) {
  const unknownIn = (/** @type {Position} */ position) =>
    JSON.stringify(position).split(UNKNOWN).length - 1;
  const added = unknownIn(complete) - unknownIn(picked);
  /** @type {string[]} */
  const kings = removesWholeSuits(game) ? (complete.foundations ?? []) : [];
  const finished = kings.map((card) => SUIT_NAMES[card[1]]);
  const sentences = [
    added > 0 && `${counted(added, "unknown card")} filled in.`,
    complete.stock && `The stock has ${counted(complete.stock.length, "card")}.`,
    finished.length > 0 && `Finished suits: ${finished.join(", ")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
