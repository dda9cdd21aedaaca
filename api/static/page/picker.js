// Cards picked one by one into an empty layout. The server says whether they make a position.

import { makeCard } from "./cards.js";
import { field, get, onClick, say } from "./dom.js";
import { allow } from "./gestures.js";
import { cardsOn } from "./places.js";
import { draw, offer, setPlaces, spotAt, spots, topOf } from "./table.js";
import { cardInWords, UNKNOWN } from "./words.js";

const SUITS = [..."CDHS"];

/** @type {GameInfo | undefined} */
let game;
/** The cards of each place, the lowest first. @type {Map<Place, string[]>} */
let piles = new Map();
/** Where the user has said how many cards lie face down. @type {Map<Place, number>} */
const hidden = new Map();
/** @type {Place} */
let current;

const cardsAt = (/** @type {Place} */ place) => piles.get(place) ?? [];
const isSingle = (/** @type {Place} */ place) =>
  place.path.length > 1 && place.path[0] !== "tableau";
const hides = () => game?.places.some((place) => place.path[0] === "tableau" && place.hidden);

/** @param {Place} place */
const faceDown = (place) =>
  Math.max(0, Math.min(hidden.get(place) ?? place.hidden, cardsAt(place).length - 1));

/** @param {GameInfo} chosen */
export function openPicker(chosen) {
  const isSame = game && JSON.stringify(game.places) === JSON.stringify(chosen.places);
  game = isSame && game?.id === chosen.id ? { ...chosen, places: game.places } : chosen;
  if (game === chosen) fill({});
  get("palette").replaceChildren(...cardsOnOffer(game).map(paletteCard));
  get("pick-pass-field").hidden = !game.rules.passes;
  allow([], () => {});
  setPlaces(game.places);
  show();
}

/** The position that was picked. */
export function picked() {
  /** @type {Position} */
  const position = game?.rules.passes ? { pass: Number(field("pick-pass").value) } : {};
  for (const [place, cards] of piles) {
    const [key, index, column] = place.path;
    position[key] ??= [];
    if (column !== undefined) {
      position[key][index] ??= [];
      position[key][index][column] = cards[0] ?? "--";
    } else if (key === "tableau") {
      position[key][index] = cards;
      if (hides()) position.face_down = [...(position.face_down ?? []), faceDown(place)];
    } else if (isSingle(place) && key !== "cells" && key !== "reserve") {
      position[key].push(cards[0] ?? "--");
    } else {
      position[key].push(...(key === "stock" ? cards.toReversed() : cards));
    }
  }
  return position;
}

/** @param {Position} position */
export function fill(position) {
  const places = game?.places ?? [];
  piles = new Map(places.map((place) => [place, cardsOn(position, place)]));
  hidden.clear();
  for (const place of places.filter(({ path }) => path[0] === "tableau" && position.face_down)) {
    hidden.set(place, position.face_down[place.path[1]]);
  }
  field("pick-pass").value = String(position.pass ?? 1);
  current = nextToFill() ?? places[0];
}

export function show() {
  draw(picked(), true);
  offer([...piles.keys()].map(topOf));
  for (const spot of spots) spot.element.classList.toggle("chosen", spot === topOf(current));
  const used = [...piles.values()].flat();
  for (const button of get("palette").querySelectorAll("button")) {
    button.disabled = !isLeft(button.dataset.card ?? "", used);
  }
  get("pick-hidden-field").hidden = !hides() || current.path[0] !== "tableau";
  field("pick-hidden").value = String(hidden.get(current) ?? current.hidden);
  const order = current.path[0] === "stock" ? ", the next to be drawn first" : "";
  say(`Pick cards for ${current.name}${order}. It has ${cardsAt(current).length}.`);
}

/** A game of fewer suits may be played with any, so all four are offered. @param {GameInfo} game */
function cardsOnOffer({ pack, rules }) {
  const cards = rules.suits ? pack.flatMap(([rank]) => SUITS.map((suit) => rank + suit)) : pack;
  return [...new Set(cards)].sort((a, b) => a[1].localeCompare(b[1]));
}

/** Whether a copy of the card is still to be had. @param {string} card @param {string[]} used */
function isLeft(card, used) {
  const { pack = [], rules = {} } = game ?? {};
  const taken = used.filter((each) => each === card).length;
  if (!rules.suits) return taken < pack.filter((each) => each === card).length;
  const suits = new Set([card, ...used].filter((each) => each !== UNKNOWN).map((each) => each[1]));
  return suits.size <= Number(rules.suits) && taken < pack.length / new Set(pack).size;
}

/** As in a deal: the columns or the grid first, and the stock last. @param {Place} place */
const turnOf = ({ path: [key] }) => ({ tableau: 0, grid: 0, stock: 2 })[key] ?? 1;

/** A place that was skipped waits to the end, as its card may have gone. @param {Place} [after] */
function nextToFill(after) {
  const all = [...piles.keys()].sort((a, b) => turnOf(a) - turnOf(b));
  const rest = after ? all.slice(all.indexOf(after)) : [];
  return [...rest, ...all].find((place) => cardsAt(place).length < place.dealt);
}

/** @param {string} card */
function add(card) {
  const cards = isSingle(current) ? [] : cardsAt(current);
  piles.set(current, current.path[0] === "stock" ? [card, ...cards] : [...cards, card]);
  if (cardsAt(current).length === current.dealt) current = nextToFill(current) ?? current;
}

/** @param {string} card */
function paletteCard(card) {
  const button = Object.assign(makeCard(card), { ariaLabel: cardInWords(card) });
  button.addEventListener("click", () => edit(() => add(card)));
  return button;
}

/** @param {() => unknown} change */
function edit(change) {
  change();
  show();
}

get("table").addEventListener("click", (event) => {
  const spot = spotAt(event.target);
  if (!spot || get("picker").hidden) return;
  edit(() => {
    if (spot.place === current && spot.card) cardsAt(current).splice(spot.depth, 1);
    current = spot.place;
  });
});
get("pick-hidden").addEventListener("change", () =>
  edit(() => hidden.set(current, Number(field("pick-hidden").value))),
);
onClick("pick-unknown", () => edit(() => add(UNKNOWN)));
onClick("pick-clear", () => edit(() => fill({})));
onClick("pick-rest", () =>
  edit(() => {
    // What was picked is what the player can see, so the unknown cards go underneath.
    for (const [place, cards] of piles) {
      cards.unshift(...Array(Math.max(place.dealt - cards.length, 0)).fill(UNKNOWN));
    }
  }),
);
