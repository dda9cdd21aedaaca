// The queue of the player's input. Input that comes before its position has arrived from the server
// waits here, so that quick clicks are all carried out, and in order.

import { app, changed, onChange, playing } from "../app.js";
import { attempt } from "../dom.js";

/** @typedef {import("./session.js").Session} Session */

/** @type {{ session: Session, act: (session: Session) => unknown, needsTable: boolean }[]} */
const waiting = [];
let isWorking = false;

/**
 * Acts once the table shows the position after all earlier input.
 * @param {(session: Session) => unknown} act
 */
export const onTable = (act) => enqueue(act, true);

/**
 * Acts after all earlier input, without waiting for a position. Undo is one such action.
 * @param {(session: Session) => unknown} act
 */
export const inTurn = (act) => enqueue(act, false);

/**
 * Any input pauses a playback.
 * @param {(session: Session) => unknown} act @param {boolean} needsTable
 */
function enqueue(act, needsTable) {
  const session = playing();
  if (!session) return;
  app.isPlayingBack = false;
  session.isStalled = false;
  waiting.push({ session, act, needsTable });
  work();
  if (waiting.length > 0) changed(); // This asks again for any position that the server refused.
}

function work() {
  if (isWorking) return;
  isWorking = true;
  while (waiting.length > 0) {
    const { session, act, needsTable } = waiting[0];
    const isCurrent = session === playing() && !session.isStalled;
    if (isCurrent && needsTable && !session.step.isLoaded) break;
    waiting.shift();
    if (!isCurrent) continue;
    attempt(() => act(session));
    changed();
  }
  isWorking = false;
}

onChange(work, "input");
