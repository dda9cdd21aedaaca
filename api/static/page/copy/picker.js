// The picker: the table shows a draft, and the palette adds to its chosen pile.

import { app, changed, onChange } from "../app.js";
import { field, get, isTyping, onClick, say } from "../dom.js";
import { leavePicker, openDeal } from "../game/opening.js";
import { drawArrows } from "../table/arrows.js";
import { clickedSpot } from "../table/gestures.js";
import { holdsOneCard } from "../table/places.js";
import { draw, mark, offer, setPlaces, topOf } from "../table/table.js";
import { forgetTable } from "../table/view.js";
import { RANKS, rankOf, UNKNOWN } from "../words.js";
import { additionsInWords, checkedPosition, uncountedIn, withHiddenCards } from "./completion.js";
import { setUnknownUnder, unknownUnder } from "./draft.js";
import { cardsNamedIn, Palette } from "./palette.js";

/** @typedef {import("./draft.js").Draft} Draft */

const palette = new Palette(get("palette"), (card) => edit((draft) => draft.add(card)));
/** @type {Draft | undefined} */
let shown;
/** The piles for which the player has been asked how many unknown cards they have. */
const asked = new WeakSet();

/** @param {(draft: Draft) => unknown} change */
function edit(change) {
  if (!app.draft) return;
  change(app.draft);
  app.draft.save();
  changed();
  const { length } = app.draft.pile.cards;
  say(`${promptFor(app.draft)}${length > 1 ? ` It has ${length}.` : ""}`);
}

/** @param {Draft} draft */
function promptFor({ place, hidesCardsOfColumns }) {
  if (place.pile === "stock")
    return "Pick any cards of the stock that you know, the next one first.";
  if (place.path[0] === "foundations")
    return `Pick the top card of ${place.name.replace("the", "a")}.`;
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
  const { game, place, pile, position, details } = draft;
  if (shown !== draft) {
    forgetTable();
    setPlaces(game.places);
    drawArrows([]);
    say(promptFor(draft));
  }
  draw(position, { peek: true, revealed: [] });
  offer(game.places.map(topOf));
  mark("chosen", [topOf(place)]);
  const named = cardsNamedIn(position);
  palette.show(game, cardsLeft(game, named), named);
  get("pick-turn").hidden = !draft.hidesCardsOfColumns || place.path[0] !== "tableau";
  for (const id of ["pick-unknown", "pick-rest"]) get(id).hidden = !game.fair_hints;
  get("pick-under-field").hidden = !game.fair_hints || holdsOneCard(place);
  get("pick-pass-field").hidden = game.passes === 1;
  get("pick-base-field").hidden = !game.places.some(({ starts_with }) => starts_with === "base");
  get("pick-current").hidden = app.session?.game.id !== game.id;
  showValue("pick-under", unknownUnder(pile) || (pile.isCounted ? 0 : ""));
  showValue("pick-pass", details.pass ?? 1);
  showValue("pick-base", details.base ?? "");
}

/** What the player is typing is left alone. @param {string} id @param {number | string} value */
function showValue(id, value) {
  if (field(id) !== document.activeElement) field(id).value = String(value);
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
  edit(() => Object.assign(draft, { current: open.index }));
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
  const position = await checkedPosition(filled, search);
  return { position, remark: additionsInWords(picked, position) };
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
    draft.current = draft.game.places.indexOf(spot.place);
  });
});

/** @type {Record<string, (draft: Draft) => unknown>} */
const KEYS = {
  "?": (draft) => draft.add(UNKNOWN),
  "|": (draft) => draft.advance(),
  ",": (draft) => draft.advance(),
  Backspace: (draft) => draft.takeBack(),
};

window.addEventListener("keydown", (event) => {
  if (!app.draft || isTyping(event)) return;
  // A space between typed cards must not press the button that was clicked last.
  if (palette.type(event)) get("picker").focus();
  else if (KEYS[event.key]) edit(KEYS[event.key]);
  else return;
  event.preventDefault();
});

get("pick-base").append(
  new Option(""),
  ...[...RANKS].map((rank) => new Option(rankOf(rank), rank)),
);
get("pick-base").addEventListener("change", () =>
  edit(({ details }) => Object.assign(details, { base: field("pick-base").value || undefined })),
);
get("pick-pass").addEventListener("change", () =>
  edit(({ details }) => Object.assign(details, { pass: Number(field("pick-pass").value) || 1 })),
);
get("pick-under").addEventListener("input", () => {
  const { validity, valueAsNumber } = field("pick-under");
  if (validity.valid) edit(({ pile }) => setUnknownUnder(pile, valueAsNumber));
});
onClick("pick-unknown", () => edit(KEYS["?"]));
onClick("pick-next", () => edit(KEYS["|"]));
onClick("pick-back", () => edit(KEYS.Backspace));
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
  say(`${remark} Check the table against your game, and then press Start.`);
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
