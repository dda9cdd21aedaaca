// One deal being played: a tree of the lines that were tried, and the step that the table is at.

import { UNKNOWN } from "../words.js";
import { Step } from "./step.js";

export const newId = () => Math.random().toString(36).slice(2);

export class Session {
  /** Its name among the saved games. */
  id = newId();
  root = new Step();
  step = this.root;
  /** Where the player's own moves end. */
  lastPlayed = this.root;
  /** Goes up whenever the list of moves would look different. */
  revision = 0;
  /** Whether a link to it opens with the review. */
  isReviewed = false;
  /** Undefined until it is known, and null if there is none. @type {number | null | undefined} */
  par;
  /** The server's note on what the verdicts assume. @type {string | undefined} */
  note;
  /** The cards that an unknown one may be. @type {string[]} */
  unseen = [];
  /** @type {Naming[]} */
  namings = [];
  /** Whether the server has refused a position. It is not asked again before the next input. */
  isStalled = false;
  #shown = this.root;

  /** @param {GameInfo} game @param {Start} start */
  constructor(game, start) {
    this.game = game;
    this.start = start;
  }

  /** The step on the table. It stays behind `step` until the server has given that position. */
  get shown() {
    if (this.step.moment) this.#shown = this.step;
    return this.#shown;
  }

  /** The moment on the table. A session is not shown until it has one. */
  get now() {
    return /** @type {Moment} */ (this.shown.moment);
  }

  /** The steps from the start through `step`, and on as far as Redo goes. */
  get line() {
    return this.step.end.path;
  }

  get hasUnknownCards() {
    return JSON.stringify(this.start.cards).includes(UNKNOWN);
  }

  get hasGoal() {
    return Boolean(this.start.terms.goal || this.start.terms.max_moves);
  }

  get isWon() {
    return this.now.won && this.shown.made <= (this.start.terms.max_moves ?? Infinity);
  }

  /** The keys of a request about the position at this step. @param {Step} step */
  positionRequest(step) {
    const { game, rules } = this.start.terms;
    return { game, rules, ...this.start.cards, ...(step.made > 0 && { moves: step.moves }) };
  }

  /** The same with the goal, for the verbs that give verdicts. @param {Step} step */
  goalRequest(step) {
    const { goal, max_moves } = this.start.terms;
    return { ...this.positionRequest(step), goal, max_moves };
  }

  /** Any line that went on from the current step is kept as a variation. @param {Action} action */
  play(action) {
    const step = this.step.child(action);
    step.by = "player";
    if (step.ahead === "unwanted") step.ahead = "wanted";
    this.lastPlayed = step;
    this.revision++;
    this.goTo(step);
    return step;
  }

  /** @param {Step} step */
  goTo(step) {
    this.step = step;
    for (const each of step.path) {
      if (!each.parent || each.parent.next === each) continue;
      each.parent.next = each;
      this.revision++;
    }
  }

  /**
   * Adds a line, and makes it the one that Redo follows from there.
   * @param {Step} from @param {Action[]} actions @param {Step["by"]} by
   */
  addLine(from, actions, by) {
    let step = from;
    for (const action of actions) {
      step.next = step.child(action);
      step = step.next;
      step.by ??= by;
    }
    this.revision++;
    return step;
  }

  /** Takes a step that the rules refuse out of the game. @param {Step} step */
  cut(step) {
    const parent = step.parent ?? this.root;
    if (this.step.path.includes(step)) this.step = parent;
    if (this.lastPlayed.path.includes(step)) this.lastPlayed = parent;
    step.remove();
    this.revision++;
  }
}
