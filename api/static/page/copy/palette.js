// A key for each card. Those that cannot be picked are disabled.

import { make } from "../dom.js";
import { cardInShort, cardInWords, isRed, SUITS, UNKNOWN } from "../words.js";
import { ranksOf } from "./spider_like.js";

export class Palette {
  /** @param {HTMLElement} element @param {(card: string) => unknown} onPick */
  constructor(element, onPick) {
    this.element = element;
    this.onPick = onPick;
  }

  /**
   * @param {GameInfo} game @param {string[]} left the cards that are still to be had
   * @param {string[]} named the cards that have been picked or named already
   * @param {string} [onlyRank] if given, no card of another rank can be picked
   */
  show(game, left, named, onlyRank) {
    const { id, pack, rules } = game;
    // A game of one or two suits may use any of the four. All are offered until enough are named.
    const suitsNamed = new Set(named.filter((card) => card !== UNKNOWN).map((card) => card[1]));
    const hasFreeSuit = Number(rules.suits) > suitsNamed.size;
    const suits = [...SUITS].filter((suit) =>
      rules.suits ? hasFreeSuit || suitsNamed.has(suit) : pack.some((card) => card[1] === suit),
    );
    const ranks = ranksOf(game);
    const cards = suits.flatMap((suit) => ranks.map((rank) => rank + suit));
    if (this.element.dataset.cards !== id + cards) {
      this.element.dataset.cards = id + cards;
      this.element.style.setProperty("--ranks", String(ranks.length));
      this.element.replaceChildren(...cards.map((card) => this.#keyFor(card)));
    }
    for (const key of this.element.querySelectorAll("button")) {
      const card = key.dataset.card ?? "";
      const startsNewSuit = hasFreeSuit && !suitsNamed.has(card[1]);
      const hasRank = !onlyRank || card[0] === onlyRank;
      key.disabled = !hasRank || !(left.includes(card) || startsNewSuit);
    }
  }

  /** Whether the card can be picked now. @param {string} card */
  offers(card) {
    return Boolean(this.element.querySelector(`[data-card="${card}"]:enabled`));
  }

  /** @param {string} card */
  #keyFor(card) {
    const text = cardInShort(card);
    const properties = {
      type: "button",
      title: cardInWords(card),
      onclick: () => this.onPick(card),
    };
    const key = make("button", properties, text.slice(0, -1), make("span", {}, text.slice(-1)));
    key.classList.toggle("red", isRed(card));
    key.dataset.card = card;
    return key;
  }
}

/** @param {Position} position */
export const cardsNamedIn = (position) =>
  JSON.stringify(position).match(/(?<=")[2-9ATJQK][CDHS](?=")/g) ?? [];
