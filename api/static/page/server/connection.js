// Sends a request until it gets through. It asks the player for any API key that is needed, and
// waits for a server that is down or wants fewer requests.

import { dialog, field, get, pause, write } from "../dom.js";
import { readStored, store } from "../stored.js";
import { inPlainWords } from "./plain_words.js";

const RETRY_SECONDS = 1;
const AWAY = [502, 503, 504];
const TOO_MANY_REQUESTS = 429;

/** The API key, which is kept until the tab is closed. @type {string | undefined} */
let key = readStored("key", "sessionStorage");
/** @type {Promise<void> | undefined} */
let askingForKey;
/** How many requests are waiting to be sent again. The notice stays while any is. */
let pauses = 0;

export const apiKey = () => key;

/**
 * It rejects with the server's message. The signal stops further tries, but aborts no request.
 * @param {string} path @param {RequestInit} options @param {AbortSignal} [signal]
 */
export async function send(path, options, signal) {
  for (;;) {
    const sent = key;
    const headers = { Prefer: "wait=1", ...(sent && { "X-API-Key": sent }) };
    const response = await fetch(path, { ...options, headers }).catch(() => null);
    const trouble = troubleIn(response);
    if (trouble || pauses === 0) write("offline", trouble);
    if (response?.ok) return response;
    signal?.throwIfAborted();
    if (!response || trouble) {
      pauses++;
      // A proxy may give a date instead of a number of seconds.
      await pause(1000 * (Number(response?.headers.get("Retry-After")) || RETRY_SECONDS));
      pauses--;
      continue;
    }
    const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
    if (response.status !== 401) throw new Error(inPlainWords(detail));
    askingForKey ??= askForKey(sent ? "The server does not know that key." : "");
    await askingForKey;
  }
}

/** What to tell the player, if it is worth trying again. @param {Response | null} response */
function troubleIn(response) {
  if (!response || AWAY.includes(response.status)) {
    return "The server cannot be reached. Your game is safe. Trying again…";
  }
  const isTooMany = response.status === TOO_MANY_REQUESTS;
  return isTooMany ? "The server has asked for a pause. Play goes on within a minute." : "";
}

/** @param {string} complaint */
async function askForKey(complaint) {
  write("key-error", complaint);
  dialog("key-dialog").showModal();
  await new Promise((resolve) =>
    get("key-dialog").addEventListener("close", resolve, { once: true }),
  );
  if (field("key").validity.valid) key = field("key").value;
  store("key", key, "sessionStorage");
  askingForKey = undefined;
}
