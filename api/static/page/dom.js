// Small helpers for the document. No text is ever parsed as HTML.

/** @param {string} id */
export const get = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A control: an input, a select, a text area or a button. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (get(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (get(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function makeShape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {string} text */
export const makeParagraphs = (text) => text.split("\n\n").map((each) => make("p", {}, each));

/** @param {Offer} offer */
export function makeButton({ label, run, verdict }) {
  const button = make("button", { type: "button", onclick: () => attempt(run) }, label);
  if (verdict) button.dataset.verdict = verdict;
  return button;
}

/**
 * Sets an element's text, but only if it differs, since a screen reader would read it out again.
 * @param {string} id @param {string} text
 */
export function write(id, text) {
  if (get(id).textContent !== text) get(id).textContent = text;
}

/**
 * This uses `aria-disabled`, since a button that is `disabled` would lose the keyboard's focus.
 * @param {string} id @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  get(id).ariaDisabled = String(!isEnabled);
}

/** Shows a message under the table. @param {string} text */
export function say(text, isError = false) {
  write("message", text);
  get("message").classList.toggle("error", isError);
  get("message").classList.remove("in-full");
}

/** Like `say`, but a long message takes room from the table instead of scrolling. @param {string} text */
export function sayInFull(text) {
  say(text);
  get("message").classList.add("in-full");
}

/** @param {unknown} error */
export const textOf = (error) => (error instanceof Error ? error.message : String(error));

/** Whether the page itself gave up waiting. @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** Runs an action, and shows any error. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!isAbort(error)) say(textOf(error), true);
  }
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  get(id).addEventListener("click", () => {
    if (get(id).ariaDisabled !== "true") attempt(action);
  });
}

/**
 * Whether the key is meant for a field or a dialog, and so is not a shortcut.
 * @param {KeyboardEvent} event
 */
export const isTyping = ({ target }) =>
  Boolean(document.querySelector("dialog[open]")) ||
  (target instanceof Element &&
    target.matches("select, textarea, input:not([type=checkbox], [type=range])"));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
