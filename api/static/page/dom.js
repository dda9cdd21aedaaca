// Small helpers for the document. Text is only ever set as text.

/** @param {string} id */
export const get = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A control: an input, a select, a text area or a button. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (get(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** Says something above the table. @param {string} text */
export function say(text, isError = false) {
  get("message").textContent = text;
  get("message").classList.toggle("error", isError);
  get("detail").hidden = true;
}

/** @param {unknown} error */
export const textOf = (error) => (error instanceof Error ? error.message : String(error));

/** Runs an action, and says so if it fails. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) say(textOf(error), true);
  }
}

/** @param {string} id @param {() => unknown} action */
export const onClick = (id, action) => get(id).addEventListener("click", () => attempt(action));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
