// The keys that work anywhere during a game.

import { jump, redo, undo } from "./analysis/playback.js";
import { changed, playing } from "./app.js";
import { get, isTyping } from "./dom.js";
import { letGo } from "./table/hand.js";
import { askForTurn } from "./table/stock.js";

/** @type {Record<string, () => unknown>} */
const SHORTCUTS = {
  "ctrl+z": undo,
  "ctrl+shift+z": redo,
  "ctrl+y": redo,
  arrowleft: undo,
  arrowright: redo,
  home: () => jump(({ root }) => root),
  end: () => jump(({ step }) => step.end),
  d: askForTurn,
  h: () => get("hint").click(),
  escape() {
    letGo();
    changed();
  },
};

window.addEventListener("keydown", (event) => {
  const modifiers = [
    (event.ctrlKey || event.metaKey) && "ctrl",
    event.altKey && "alt",
    event.shiftKey && "shift",
  ];
  const action = SHORTCUTS[[...modifiers.filter(Boolean), event.key.toLowerCase()].join("+")];
  if (!action || !playing() || isTyping(event)) return;
  event.preventDefault();
  action();
});
