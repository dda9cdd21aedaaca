// Starts the page. Each module draws its own part whenever `app.js` says that something has
// changed. The page knows no rules: it asks the server for every position and its legal moves.
//
//   game/         the game in progress: its tree of moves, its address, and saving it
//   table/        draws the cards, and turns clicks, drags and keys into moves
//   analysis/     the verdict, hints, the review, the list of moves, and playback
//   copy/         entering a game from another app, and naming its cards as they turn up
//   setup/        the dialogs that choose a game, its rules and its deal
//   table_games/  the dialog of the games for several players
//   server/       requests to the API
//
// `types.d.ts` explains the records that these share, such as an action, a moment and a spot.

import "./table/view.js";
import "./table/gestures.js";
import "./analysis/verdict.js";
import "./analysis/background.js";
import "./analysis/advice.js";
import "./analysis/facts.js";
import "./analysis/move_list.js";
import "./analysis/share.js";
import "./copy/picker.js";
import "./copy/details.js";
import "./table/notice.js";
import "./table_games/form.js";
import "./shortcuts.js";
import { app, onChange } from "./app.js";
import { attempt, onClick, write } from "./dom.js";
import { dealDaily, dealWinnable } from "./game/dealing.js";
import { openEntry, openPicker } from "./game/opening.js";
import { gameCalled, loadGames } from "./server/catalogue.js";
import { openChooser } from "./setup/chooser.js";
import { openSetup } from "./setup/form.js";

const currentTerms = () => app.draft?.terms ?? app.session?.start.terms;

/** @param {string} id @param {(terms: Terms) => unknown} action */
function onClickWithTerms(id, action) {
  onClick(id, () => {
    const terms = currentTerms();
    return terms && action(terms);
  });
}

onChange(() => {
  const terms = currentTerms();
  if (!terms) return;
  const { name } = gameCalled(terms.game);
  write("choose-game", name);
  document.title = `${name} · winnable`;
  document.body.classList.remove("loading");
});

onClick("choose-game", openChooser);
onClickWithTerms("new-deal", (terms) =>
  dealWinnable(terms, app.draft ? undefined : app.session?.start.label.difficulty),
);
onClickWithTerms("daily", dealDaily);
onClickWithTerms("copy-game", ({ game, rules, scoring }) => openPicker({ game, rules, scoring }));
onClickWithTerms("set-up", openSetup);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  // Only a press on the backdrop has the dialog itself as its target.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
}

await attempt(async () => {
  await loadGames();
  window.addEventListener("popstate", () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    attempt(openEntry);
  });
  await openEntry();
});
