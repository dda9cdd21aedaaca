// Reads cards from the keyboard, each as a rank with its suit straight after it. Anything else
// stops the typing until the player has cleared it, since the next card would hide the complaint.

import { say } from "../dom.js";
import { cardInShort } from "../words.js";

const CARD = /^[2-9ATJQK][CDHS]$/;
const START_OF_CARD = /^[1-9ATJQK]$/;
/** These keys end a word. What else they do is up to the caller. */
const SEPARATORS = " ?|,";

export class Typing {
  /** What has been typed since the last separator. It may hold several cards, as `qhjs` does. */
  #word = "";
  /** The end of the word, which has not become a card. */
  #rest = "";
  /** Why the word cannot be read, or nothing if it can. */
  #fault = "";

  /**
   * @param {import("./palette.js").Palette} palette
   * @param {string} advice what to tell a player who has typed something that is not a card
   */
  constructor(palette, advice = "") {
    this.palette = palette;
    this.advice = advice;
  }

  get isBetweenWords() {
    return this.#word === "";
  }

  get hasFault() {
    return this.#fault !== "";
  }

  clear() {
    this.#word = "";
    this.#rest = "";
    this.#fault = "";
  }

  /** Returns whether the key was taken, and so is not for the caller. @param {KeyboardEvent} event */
  take({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return false;
    if (key === "Backspace") {
      const hadRest = this.#rest !== "";
      this.clear();
      if (hadRest) say("Type the card again.");
      return hadRest;
    }
    if (key.length > 1) return false;
    if (SEPARATORS.includes(key) && !this.#rest) {
      this.clear();
      return false;
    }
    this.#word += key;
    this.#rest += key;
    this.#fault ||= this.#read();
    if (this.#fault) {
      say(`“${this.#word.trim()}” was not entered. ${this.#fault} Backspace clears it.`, true);
    }
    return true;
  }

  /** Picks the card that the last key has completed, if any. Returns what is wrong, if anything. */
  #read() {
    const text = this.#rest.toUpperCase().replace(/^10/, "T");
    if (START_OF_CARD.test(text)) return "";
    if (!CARD.test(text)) return `Type a card as 6h or 10s. ${this.advice}`.trim();
    if (!this.palette.offers(text)) return `The ${cardInShort(text)} cannot be picked here.`;
    this.#rest = "";
    this.palette.onPick(text);
    return "";
  }
}
