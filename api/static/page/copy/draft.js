// Cards that are being picked into an empty layout. What is picked lies face up, and the unknown
// cards under it lie face down. Only the server says whether they make a position.

import { readStored, store } from "../stored.js";
import { cardsOn, holdsOneCard, isOpenStock, NO_CARD } from "../table/places.js";
import { UNKNOWN } from "../words.js";

/** The keys of a position that are not piles. */
const DETAILS = ["pass", "base", "direction", "seed", "swaps"];
/** Piles are picked in this order. */
const ORDER = ["tableau", "grid", "reserve", "locked", "cells", "waste", "foundations", "stock"];

/** * The cards, the lowest first, how many of them the player has turned face down, and whether the
 * player has said how many unknown ones there are.
 * @typedef {{ cards: string[], turned: number, isCounted?: boolean }} Pile */

export class Draft {
  /** One for each place. @type {Pile[]} */
  piles = [];
  /** @type {Position} */
  details = {};
  /** The index of the place that gets the next card. */
  current = 0;

  /** It goes on from where it was left. @param {GameInfo} game @param {Terms} terms */
  constructor(game, terms) {
    this.game = game;
    this.terms = terms;
    const saved = readStored(this.#key);
    if (saved) Object.assign(this, saved);
    else this.fill({});
  }

  /** Rules that change the places or the pack make another draft. */
  get #key() {
    const { id, places, pack } = this.game;
    return `draft:${id}:${places.length}:${new Set(pack).size}`;
  }

  get place() {
    return this.game.places[this.current];
  }

  get pile() {
    return this.piles[this.current];
  }

  get hidesCardsOfColumns() {
    return this.game.places.some(({ path, hidden }) => path[0] === "tableau" && hidden);
  }

  copy() {
    const { piles, details, current } = this;
    return Object.assign(
      new Draft(this.game, this.terms),
      structuredClone({ piles, details, current }),
    );
  }

  save() {
    store(this.#key, { piles: this.piles, details: this.details, current: this.current });
  }

  /** @param {Position} position */
  fill(position) {
    this.piles = this.game.places.map((place) => ({
      cards: cardsOn(position, place),
      turned: (place.path[0] === "tableau" && position.face_down?.[place.path[1]]) || 0,
      isCounted: place.path[0] in position,
    }));
    this.details = Object.fromEntries(DETAILS.map((key) => [key, position[key]]));
    this.current = this.#inOrder()[0];
  }

  /** @param {string} card */
  add(card) {
    if (holdsOneCard(this.place)) {
      this.pile.cards = [card];
      this.advance();
    } else if (this.place.pile === "stock") {
      // The next card to be drawn is picked first, and the unknown ones stay at the bottom.
      this.pile.cards.splice(card === UNKNOWN ? 0 : unknownUnder(this.pile), 0, card);
    } else {
      this.pile.cards.push(card);
    }
  }

  /** On an empty pile it goes back to the one before. */
  takeBack() {
    if (this.pile.cards.length === 0) {
      this.advance(-1);
      if (!holdsOneCard(this.place)) return;
    }
    const { pile } = this;
    const isStock = this.place.pile === "stock";
    pile.cards.splice(isStock ? Math.min(unknownUnder(pile), pile.cards.length - 1) : -1, 1);
    pile.turned = Math.min(pile.turned, pile.cards.length);
  }

  advance(by = 1) {
    const order = this.#inOrder();
    this.current = order.at((order.indexOf(this.current) + by) % order.length) ?? 0;
  }

  /** @param {number} count @param {Pile} pile */
  setUnknownUnder(count, pile = this.pile) {
    pile.isCounted = true;
    const before = unknownUnder(pile);
    pile.cards.splice(0, before, ...Array(count).fill(UNKNOWN));
    pile.turned = pile.turned > before ? pile.turned + count - before : 0;
  }

  /** Fills in the hidden cards that the layout itself tells of. The server counts the stock's. */
  addHiddenCards() {
    const { places } = this.game;
    /** @param {(place: Place) => boolean} among */
    const isAsDealt = (among) =>
      places.every((place, index) => !among(place) || looksDealt(place, this.piles[index]));
    const isWholeDeal = isAsDealt(({ pile }) => pile !== "stock");
    if (isAsDealt(({ path }) => ["tableau", "foundations"].includes(path[0]))) {
      for (const [index, place] of withLongColumnsFirst(places, this.piles).entries()) {
        const pile = this.piles[index];
        if (pile.isCounted || (!isWholeDeal && place.path[0] !== "tableau")) continue;
        this.setUnknownUnder(
          unknownUnder(pile) + Math.max(place.dealt - pile.cards.length, 0),
          pile,
        );
        if (place.path[0] === "tableau") pile.turned = place.hidden;
      }
    }
    // A card of a grid is there as long as one that covers it is.
    for (const [index, place] of [...places.entries()].reverse()) {
      const isHeld = places.some(
        (other, at) => place.covered_by.includes(other.pile) && this.piles[at].cards.length > 0,
      );
      if (isHeld && place.hidden) this.piles[index].cards[0] ??= UNKNOWN;
    }
  }

  get position() {
    /** @type {Position} */
    const position = { ...this.details };
    for (const [index, place] of this.game.places.entries()) {
      const pile = this.piles[index];
      const [key, row, column] = place.path;
      position[key] ??= [];
      if (key === "grid") {
        position.grid[row] ??= [];
        position.grid[row][column] = pile.cards[0] ?? NO_CARD;
      } else if (key === "tableau") {
        position.tableau.push(pile.cards);
        const faceDown = Math.max(pile.turned, unknownUnder(pile));
        if (this.hidesCardsOfColumns)
          position.face_down = [...(position.face_down ?? []), faceDown];
      } else if (holdsOneCard(place)) {
        position[key].push(pile.cards[0] ?? NO_CARD);
      } else {
        position[key].push(...(key === "stock" ? pile.cards.toReversed() : pile.cards));
      }
    }
    return position;
  }

  /**
   * The squared piles whose size neither the player nor the other cards have told. A stock is
   * `needed` in a game that throws cards out. Otherwise it may be taken to hold all the rest.
   */
  get uncounted() {
    const { places } = this.game;
    const foundations = places.filter(({ path }) => path[0] === "foundations");
    const topsTellAll = foundations.length > 1;
    const waste = this.#pileCalled("waste");
    const mayHideCards = (/** @type {Pile | undefined} */ pile) =>
      pile?.cards.length && !isCounted(pile);
    return [...places.entries()].flatMap(([index, place]) => {
      const pile = this.piles[index];
      if (isSquaredReserve(place) && mayHideCards(pile)) return [{ index, isNeeded: false }];
      const isOpen = place.pile === "stock" && !isCounted(pile) && pile.cards.length < place.dealt;
      return isOpen && (!topsTellAll || mayHideCards(waste))
        ? [{ index, isNeeded: !topsTellAll }]
        : [];
    });
  }

  /** @param {string} name */
  #pileCalled(name) {
    return this.piles[this.game.places.findIndex(({ pile }) => pile === name)];
  }

  /** The server has no mark for an empty cell or place of the reserve. */
  get request() {
    const { position } = this;
    for (const key of ["cells", "reserve"].filter((each) => each in position)) {
      position[key] = position[key].filter((/** @type {string} */ card) => card !== NO_CARD);
    }
    const [stock, waste] = ["stock", "waste"].map((name) => this.#pileCalled(name));
    const restGoesTo = stock?.isCounted ? waste?.cards.length && "waste" : "stock";
    return {
      game: this.game.id,
      rules: this.terms.rules,
      position,
      rest_unknown: restGoesTo || undefined,
    };
  }

  /** A card that lies hidden is passed over, unless the player is picking such cards. */
  #inOrder() {
    const { places } = this.game;
    const isHidden = (/** @type {Place} */ place) => holdsOneCard(place) && place.hidden > 0;
    const picksHidden = this.piles.some(
      ({ cards }, index) => isHidden(places[index]) && cards.length > 0,
    );
    const isDiscards = (/** @type {Place} */ place) =>
      place.path[0] === "foundations" && !holdsOneCard(place);
    return [...places.keys()]
      .filter((index) => !isDiscards(places[index]) && (picksHidden || !isHidden(places[index])))
      .sort((a, b) => ORDER.indexOf(places[a].path[0]) - ORDER.indexOf(places[b].path[0]));
  }
}

/** @param {Pile} pile */
export function unknownUnder({ cards }) {
  const firstKnown = cards.findIndex((card) => card !== UNKNOWN);
  return firstKnown < 0 ? cards.length : firstKnown;
}

/** @param {Pile} pile */
const isCounted = (pile) => pile.isCounted || unknownUnder(pile) > 0;

/** @param {Place} place */
const isSquaredReserve = (place) => place.pile === "reserve" && !holdsOneCard(place);

/** Whether it has all the cards of a fresh deal, or just those that show. @param {Place} place @param {Pile} pile */
function looksDealt(place, pile) {
  if (place.path[0] === "tableau" && (pile.turned || isCounted(pile))) return false;

  const showing =
    isSquaredReserve(place) || isOpenStock(place) ? [0, 1] : [place.dealt - place.hidden];
  return [place.dealt, ...showing].includes(pile.cards.length);
}

/** Apps differ in where Spider's last cards are dealt, and most deal them on the left. @param {Place[]} places @param {Pile[]} piles */
function withLongColumnsFirst(places, piles) {
  const columns = places.filter(({ path }) => path[0] === "tableau");
  const heights = columns.map(({ dealt }) => dealt);
  const showsOnlyTops = places.every(
    (place, index) => !columns.includes(place) || piles[index].cards.length === 1,
  );
  if (!showsOnlyTops || Math.max(...heights) - Math.min(...heights) !== 1) return places;
  const sorted = columns.toSorted((a, b) => b.dealt - a.dealt);
  return places.map((place) => sorted[columns.indexOf(place)] ?? place);
}
