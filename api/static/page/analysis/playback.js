// Undo, redo, the slider, and playing a line back.

import { app, changed, onChangeOfGame, playing } from "../app.js";
import { enable, field, get, onClick, pause, write } from "../dom.js";
import { inTurn } from "../game/input.js";
import { readStored, store } from "../stored.js";

/** @typedef {import("../game/session.js").Session} Session */
/** @typedef {import("../game/step.js").Step} Step */

const MILLISECONDS_PER_MOVE = 480;

/** Goes up with each playback, so that the loop of an earlier one knows that it must end. */
let playbacks = 0;

/** @param {Session} session */
export async function playBack(session) {
  const own = ++playbacks;
  const isOn = () => app.isPlayingBack && own === playbacks && playing() === session;
  app.isPlayingBack = Boolean(session.step.next);
  changed();
  while (isOn() && session.step.next) {
    // A position that has yet to arrive is waited for, not skipped.
    if (session.step.isLoaded) session.goTo(session.step.next);
    app.isPlayingBack = Boolean(session.step.next);
    changed();
    await pause(MILLISECONDS_PER_MOVE / Number(field("speed").value));
  }
}

function stopPlayback() {
  app.isPlayingBack = false;
  changed();
}

/** @param {(session: Session) => Step | undefined} where */
export const jump = (where) => inTurn((session) => session.goTo(where(session) ?? session.step));

export const undo = () => jump(({ step }) => step.parent);
export const redo = () => jump(({ step }) => step.next);

onChangeOfGame(({ step, line }) => {
  Object.assign(field("scrub"), { max: String(line.length - 1), value: String(step.depth) });
  enable("undo", Boolean(step.parent));
  enable("redo", Boolean(step.next));
  enable("run", Boolean(step.next));
  write("run", app.isPlayingBack ? "Pause" : "Play");
});

// These two take a click even while they look disabled, since a move that is still in the queue of
// input may be about to enable them.
get("undo").addEventListener("click", undo);
get("redo").addEventListener("click", redo);
onClick("run", () => (app.isPlayingBack ? stopPlayback() : inTurn(playBack)));
get("scrub").addEventListener("input", () => {
  const depth = Number(field("scrub").value);
  jump(({ line }) => line[depth]);
});
field("speed").value = readStored("speed") ?? "1";
get("speed").addEventListener("change", () => store("speed", field("speed").value));
