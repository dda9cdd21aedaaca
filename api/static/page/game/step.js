// A node of a game's tree: an action, the position after it, and what is known about that.

import { moveText } from "./moves.js";

/** @param {Action} action */
const keyOf = ({ moves }) => moves.map(moveText).join();

export class Step {
  /** How many steps lead here. */
  depth = 0;
  /** How many moves lead here, with a run counted card by card. */
  made = 0;
  /**
   * Who made the move. It is undefined for a step that was only fetched or judged in advance.
   * @type {"player" | "solver" | undefined}
   */
  by;
  /** Where Redo leads. @type {Step | undefined} */
  next;
  /** @type {Map<string, Step>} */
  children = new Map();

  /** @type {Moment | undefined} */
  moment;
  /** False while `moment` is missing, or lacks what follows from a card that was just named. */
  isLoaded = false;
  /** Whether the moments of its children are needed. @type {"unwanted" | "wanted" | "loaded"} */
  ahead = "unwanted";
  /** Which cell or foundation each card was last shown on. @type {Slots | undefined} */
  slots;

  /** @type {Finding | undefined} */
  finding;
  /** Null if the search could not tell. @type {boolean | null | undefined} */
  isStuck;
  /** Whether a hint has found it lost. A game with unknown cards has no `finding` to say so. */
  isLost = false;
  /** What the review says of it. @type {Remark | undefined} */
  remark;

  /** @param {Step} [parent] @param {Action} action */
  constructor(parent, action = { move: { from: "", to: "" }, moves: [] }) {
    this.parent = parent;
    this.action = action;
    this.depth = parent ? parent.depth + 1 : 0;
    this.made = (parent?.made ?? 0) + action.moves.length;
  }

  /** @param {Action} action @returns {Step} */
  child(action) {
    const key = keyOf(action);
    const child = this.children.get(key) ?? new Step(this, action);
    this.children.set(key, child);
    return child;
  }

  /** @param {Action[]} actions */
  descendant(actions) {
    return actions.reduce((step, action) => step.child(action), /** @type {Step} */ (this));
  }

  /** The children that are part of the game. */
  get branches() {
    return [...this.children.values()].filter((child) => child.by);
  }

  /** From the start of the game up to this one. */
  get path() {
    /** @type {Step[]} */
    const path = [];
    for (let step = /** @type {Step | undefined} */ (this); step; step = step.parent)
      path.push(step);
    return path.reverse();
  }

  /** Where Redo leads in the end. */
  get end() {
    let step = /** @type {Step} */ (this);
    while (step.next) step = step.next;
    return step;
  }

  get moves() {
    return this.path.flatMap((step) => step.action.moves);
  }

  /** If a step is lost, so is every step after it. @returns {Verdict | undefined} */
  get verdict() {
    const isLost = this.path.some((step) => step.finding?.verdict === "unsolvable");
    return isLost ? "unsolvable" : this.finding?.verdict;
  }

  /** If a step can be won, so can every step before it. @param {Finding} finding */
  learn(finding) {
    if (finding.verdict === "unknown" && this.verdict && this.verdict !== "unknown") return;
    this.finding = finding;
    if (finding.verdict !== "solvable") return;
    for (let step = this.parent; step && step.finding?.verdict !== "solvable"; step = step.parent) {
      step.finding = { verdict: "solvable" };
    }
  }

  /**
   * Once no unknown card is left in play, a hint has a `verdict` in place of `lost`.
   * @param {{ stuck?: boolean | null, lost?: boolean | null, verdict?: Verdict }} hint
   */
  learnFromHint({ stuck, lost, verdict }) {
    this.isStuck = stuck;
    this.isLost ||= Boolean(lost) || verdict === "unsolvable";
  }

  /**
   * This one and all below it, each after its parent.
   * @param {(step: Step) => Iterable<Step>} childrenOf
   */
  tree(childrenOf = (step) => step.children.values()) {
    /** @type {Step[]} */
    const steps = [this];
    for (const step of steps) steps.push(...childrenOf(step));
    return steps;
  }

  /** Called when a card is named, since all that was known may have depended on that card. */
  forgetPosition() {
    Object.assign(this, { moment: undefined, isLoaded: false, ahead: "unwanted" });
    Object.assign(this, {
      finding: undefined,
      isStuck: undefined,
      isLost: false,
      remark: undefined,
    });
  }

  /** Takes it out of the game, with all that follows. */
  remove() {
    const { parent } = this;
    if (!parent) return;
    parent.children.delete(keyOf(this.action));
    if (parent.next === this) parent.next = parent.branches[0];
  }
}
