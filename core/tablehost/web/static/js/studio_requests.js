// The studio's requests and wording.
import { byId, lang } from "./dom.js";

const words = JSON.parse(byId("words").content.textContent);

export const word = (key, blank = "") => words[key].replace("#", () => blank);

export function trouble(message = "") {
  byId("trouble").textContent = message;
}

export async function ask(method, path, body, query = {}) {
  const address = `/studio/${path}?${new URLSearchParams({ lang, ...query })}`;
  try {
    return await (await fetch(address, { method, body })).json();
  } catch {
    return { ok: false, message: word("unreachable") };
  }
}

/** The answer or, once the reader has been told why there is none, null. */
export async function need(...request) {
  const answer = await ask(...request);
  trouble(answer.message);
  return answer.ok ? answer : null;
}
