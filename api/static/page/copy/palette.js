// A key for each card, which can be clicked, or typed as a rank and then a suit.

import { make, say } from "../dom.js";
import { cardInShort, cardInWords, isRed, RANKS, SUITS, UNKNOWN } from "../words.js";

export class Palette {
  /** The rank that has been typed, while it waits for its suit. */
  #rank = "";

  /** @param {HTMLElement} element @param {(card: string) => unknown} onPick */
  constructor(element, onPick) {
    this.element = element;
    this.onPick = onPick;
  }

  /**
   * @param {GameInfo} game @param {string[]} left the cards that are still to be had
   * @param {string[]} named the cards that have been picked or named already
   */
  show({ id, pack, rules }, left, named) {
    // A game of one or two suits may use any of the four. All are offered until enough are named.
    const suitsNamed = new Set(named.filter((card) => card !== UNKNOWN).map((card) => card[1]));
    const hasFreeSuit = Number(rules.suits) > suitsNamed.size;
    const suits = [...SUITS].filter((suit) =>
      rules.suits ? hasFreeSuit || suitsNamed.has(suit) : pack.some((card) => card[1] === suit),
    );
    const ranks = [...RANKS].filter((rank) => pack.some((card) => card[0] === rank));
    const cards = suits.flatMap((suit) => ranks.map((rank) => rank + suit));
    if (this.element.dataset.cards !== id + cards) {
      this.element.dataset.cards = id + cards;
      this.element.style.setProperty("--ranks", String(ranks.length));
      this.element.replaceChildren(...cards.map((card) => this.#keyFor(card)));
    }
    for (const key of this.element.querySelectorAll("button")) {
      const card = key.dataset.card ?? "";
      const startsNewSuit = hasFreeSuit && !suitsNamed.has(card[1]);
      key.disabled = !left.includes(card) && !startsNewSuit;
    }
  }

  /** Takes a key, and returns whether it is a rank or a suit. @param {KeyboardEvent} event */
  type(event) {
    const letter = event.key.toUpperCase().replace(/^[01]$/, "T");
    if (letter.length > 1 || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (RANKS.includes(letter)) {
      this.#rank = letter;
    } else if (SUITS.includes(letter)) {
      const card = this.#rank + letter;
      this.#rank = "";
      if (this.element.querySelector(`[data-card="${card}"]:enabled`)) this.onPick(card);
      else if (card.length > 1) say(`No ${cardInShort(card)} is left to pick.`, true);
    } else {
      return false;
    }
    return true;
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
