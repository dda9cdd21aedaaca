// The picker: the table shows a draft, and the palette adds to its chosen pile.

import { app, changed, onChange } from "../app.js";
import { field, get, isTyping, onClick, say, sayInFull, write } from "../dom.js";
import { leavePicker, openDeal } from "../game/opening.js";
import { drawArrows } from "../table/arrows.js";
import { clickedSpot } from "../table/gestures.js";
import { holdsOneCard } from "../table/places.js";
import { draw, mark, offer, setPlaces, spots, topOf } from "../table/table.js";
import { forgetTable } from "../table/view.js";
import { cardInShort, RANKS, UNKNOWN } from "../words.js";
import { additionsInWords, checkedPosition, uncountedIn, withHiddenCards } from "./completion.js";
import { CHECK_THE_TABLE } from "./draft.js";
import { cardsNamedIn, Palette } from "./palette.js";
import { isFoundation, ranksOf, removesWholeSuits } from "./spider_like.js";
import { Typing } from "./typing.js";

/** @typedef {import("./draft.js").Draft} Draft */

const palette = new Palette(get("palette"), (card) => edit((draft) => draft.add(card)));
const typing = new Typing(palette, "For words and counts, press Type or paste.");
/** The draft's cards before the word that is being typed. @type {Partial<Draft>} */
let beforeWord = {};
/** @type {Draft | undefined} */
let shown;
/** The piles for which the player has been asked how many unknown cards they have. */
const asked = new WeakSet();

/** @param {(draft: Draft) => unknown} change */
export function edit(change) {
  if (!app.draft) return;
  change(app.draft);
  app.draft.save();
  changed();
  const { pile, correction } = app.draft;
  const { length } = pile.cards;
  say(`${promptFor(app.draft)}${length > 1 && !correction ? ` It has ${length}.` : ""}`);
}

/** @param {Draft} draft */
const picksFinishedSuit = ({ game, place }) => isFoundation(place) && removesWholeSuits(game);

/** @param {Draft} draft */
function promptFor(draft) {
  const { place, pile, correction, hidesCardsOfColumns } = draft;
  if (correction) {
    const card = pile.cards[correction.depth];
    const name = card === UNKNOWN ? "this unknown card" : `the ${cardInShort(card)}`;
    if (correction.inserts) return `Pick the card that is missing under ${name}.`;
    return `Pick the card that replaces ${name}, or select it again to keep it.`;
  }
  if (place.pile === "stock")
    return "Pick any cards of the stock that you know, the next one first.";
  if (picksFinishedSuit(draft)) return "Pick the king of each suit that you have finished, if any.";
  if (isFoundation(place)) return `Pick the top card of ${place.name.replace("the", "a")}.`;
  if (holdsOneCard(place)) return `Pick the card of ${place.name}.`;
  const hidden =
    hidesCardsOfColumns && place.path[0] === "tableau"
      ? ", with ? for each that lies face down"
      : "";
  return `Pick the cards of ${place.name}, the most buried first${hidden}.`;
}

/**
 * The cards that can still be picked. In a game of fewer suits, the suits are those picked so far.
 * @param {GameInfo} game @param {string[]} named
 */
function cardsLeft({ pack, rules }, named) {
  /** @param {string[]} cards @param {string} card */
  const copiesIn = (cards, card) => cards.filter((each) => each === card).length;
  if (!rules.suits) return pack.filter((card) => copiesIn(named, card) < copiesIn(pack, card));
  const ofPickedSuits = named.flatMap(([, suit]) => [...RANKS].map((rank) => rank + suit));
  return ofPickedSuits.filter((card) => copiesIn(named, card) < copiesIn(pack, pack[0]));
}

/** @param {Draft} draft */
function show(draft) {
  const { game, place, position, correction } = draft;
  if (shown !== draft) {
    forgetTable();
    setPlaces(game.places);
    drawArrows([]);
    typing.clear();
    say(promptFor(draft));
  }
  draw(position, { peek: true, revealed: [] });
  const ofPile = spots.filter((spot) => spot.place === place && spot.card && !spot.isBuried);
  offer([...game.places.map(topOf), ...ofPile]);
  mark("chosen", [ofPile.find(({ depth }) => depth === correction?.depth) ?? topOf(place)]);
  const named = cardsNamedIn(position);
  const onlyRank = picksFinishedSuit(draft) ? ranksOf(game).at(-1) : undefined;
  palette.show(game, cardsLeft(game, named), named, onlyRank);
  const mayTurn = draft.hidesCardsOfColumns && place.path[0] === "tableau";
  get("pick-turn").hidden = !mayTurn || Boolean(correction);
  get("pick-insert").hidden = !correction;
  write("pick-back", correction ? "Remove" : "Take back");
  for (const id of ["pick-unknown", "pick-rest"]) get(id).hidden = !game.fair_hints;
  get("pick-current").hidden = app.session?.game.id !== game.id;
}

/**
 * Throws a question about the size of an uncounted pile, since a wrong size would give advice for
 * another game. A size that is needed is asked for until it is given, and any other only once.
 * @param {Draft} draft @param {ReturnType<typeof uncountedIn>} uncounted
 */
function insistOnCounts(draft, uncounted) {
  const open = uncounted.find(({ index, isNeeded }) => isNeeded || !asked.has(draft.piles[index]));
  if (!open) return;
  asked.add(draft.piles[open.index]);
  edit(() => draft.choose(draft.game.places[open.index]));
  field("pick-under").focus();
  const orNot = open.isNeeded ? "" : ", or go on without";
  throw new Error(`How many unknown cards are in ${draft.place.name}? Enter that${orNot}.`);
}

/**
 * The position with the cards that the player has left out, and a remark on what was added.
 * @param {Draft} draft @param {AbortController} [search]
 */
async function completed(draft, search) {
  const picked = structuredClone(draft.position);
  const filled = withHiddenCards(draft);
  insistOnCounts(draft, uncountedIn(filled));
  const { position, assumed } = await checkedPosition(filled, search);
  const additions = additionsInWords(draft.game, picked, position);
  return { position, remark: [...assumed, additions].join(" ") };
}

onChange(() => {
  const { draft } = app;
  document.body.classList.toggle("picking", Boolean(draft));
  get("table").classList.toggle("picking", Boolean(draft));
  if (draft) show(draft);
  shown = draft;
}, "status");

get("room").addEventListener("click", (event) => {
  const spot = app.draft && clickedSpot(event);
  if (!spot) return;
  edit((draft) => {
    // The top card stands for its pile, since Take back is there to correct it.
    const isCovered = spot.card && spot.depth < draft.pileOn(spot.place).cards.length - 1;
    const isChosen = spot.place === draft.place && spot.depth === draft.correction?.depth;
    draft.choose(spot.place, isCovered && !isChosen ? spot.depth : undefined);
  });
});

/** A word such as `6hidden` starts like a card, which has been picked by now. @param {Draft} draft */
function takeBackWord(draft) {
  Object.assign(draft, structuredClone(beforeWord));
  draft.save();
  changed();
}

/** @type {Record<string, (draft: Draft) => unknown>} */
const KEYS = {
  "?": (draft) => draft.add(UNKNOWN),
  "|": (draft) => draft.advance(),
  ",": (draft) => draft.advance(),
  Backspace: (draft) => draft.takeBack(),
};

window.addEventListener("keydown", (event) => {
  const { draft } = app;
  if (!draft || isTyping(event)) return;
  const { piles, current, correction } = draft;
  if (typing.isBetweenWords) beforeWord = structuredClone({ piles, current, correction });
  if (!typing.take(event)) {
    if (!KEYS[event.key]) return;
    edit(KEYS[event.key]);
  }
  event.preventDefault();
  // A space between typed cards must not press the button that was clicked last.
  get("picker").focus();
  if (typing.hasFault) takeBackWord(draft);
});
// A click may choose another pile, so what was typed before it is done with.
window.addEventListener("click", () => typing.clear(), { capture: true });

onClick("pick-unknown", () => edit(KEYS["?"]));
onClick("pick-next", () => edit(KEYS["|"]));
onClick("pick-back", () => edit(KEYS.Backspace));
onClick("pick-insert", () =>
  edit(({ correction }) => correction && Object.assign(correction, { inserts: true })),
);
onClick("pick-turn", () =>
  edit(({ pile }) => {
    pile.turned = pile.turned < pile.cards.length ? pile.cards.length : 0;
  }),
);
onClick("pick-clear", () => edit((draft) => draft.fill({})));
onClick("pick-current", () => edit((draft) => draft.fill(app.session?.now.position ?? {})));
onClick("pick-rest", async () => {
  const { draft } = app;
  if (!draft) return;
  const before = JSON.stringify(draft.piles);
  const { position, remark } = await completed(draft);
  if (app.draft !== draft || JSON.stringify(draft.piles) !== before) return;
  edit(() => draft.fill(position));
  sayInFull(`${remark} ${CHECK_THE_TABLE}`);
});
onClick("pick-start", () => {
  const { draft } = app;
  if (!draft) return;
  return openDeal(async (search) => {
    const { position, remark } = await completed(draft, search);
    return { start: { terms: draft.terms, cards: { position }, label: {} }, remark };
  });
});
onClick("pick-leave", leavePicker);
