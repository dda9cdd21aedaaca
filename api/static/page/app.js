// What the page is showing. Whoever changes it calls `changed`, and every view draws itself anew.

/** The page is at rest once nothing has changed for this long. */
const REST_MILLISECONDS = 200;

export const app = {
  /** @type {import("./game/session.js").Session | undefined} */
  session: undefined,
  /**
   * The cards that are being picked for a copied game. The table then shows them, not the session.
   * @type {import("./copy/draft.js").Draft | undefined}
   */
  draft: undefined,
  /** @type {Advice | undefined} */
  advice: undefined,
  isPeeking: false,
  isPlayingBack: false,
};

/** @typedef {(session: import("./game/session.js").Session) => unknown} View */

/** A change is handled in these stages, since each reads what the one before has drawn. */
const STAGES = /** @type {const} */ (["status", "panels", "table", "overlays", "input"]);

/** @typedef {typeof STAGES[number]} Stage */

/** @type {{ view: () => unknown, stage: Stage }[]} */
const views = [];
/** @type {View[]} */
const restingViews = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let restTimer;

/** The game on the table, unless cards are being picked. */
export const playing = () => (app.draft ? undefined : app.session);

/** @param {() => unknown} view @param {Stage} stage */
export function onChange(view, stage = "panels") {
  views.push({ view, stage });
  views.sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage));
}

/** Like `onChange`, but only during a game. @param {View} view @param {Stage} [stage] */
export function onChangeOfGame(view, stage) {
  onChange(() => {
    const session = playing();
    if (session) view(session);
  }, stage);
}

/**
 * Runs the view whenever the page comes to rest. It is for work, such as a search, that would be
 * wasted on a position which the player only passes through.
 * @param {View} view
 */
export const onRest = (view) => restingViews.push(view);

export function changed() {
  for (const { view } of views) view();
  clearTimeout(restTimer);
  restTimer = setTimeout(rest, REST_MILLISECONDS);
}

function rest() {
  const session = playing();
  if (!session || app.isPlayingBack) return;
  for (const view of restingViews) view(session);
}
