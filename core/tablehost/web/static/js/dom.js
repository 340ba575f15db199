export const byId = (id) => document.getElementById(id);

/** An element with these properties and children. Strings among the children stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The elements in HTML that the server rendered. */
export const parsed = (html) => [...element("template", { innerHTML: html }).content.children];

/** The Enter that confirms an input method's text. Safari sends it after `compositionend`, as key 229. */
export const composing = (event) => event.isComposing || event.keyCode === 229;

export const lang = document.documentElement.dataset.lang;

/** What every page does first. */
export function settle() {
  // The choice is in a cookie by now, and an address that is passed on should not carry it.
  const address = new URL(location);
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);

  document.addEventListener("keydown", (event) => {
    const confirming = event.key === "Enter" && composing(event) && !event.isComposing;
    if (confirming && event.target.matches("input")) event.preventDefault();
  });
}
