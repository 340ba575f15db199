// A form's list of seats. In a crowd it can be searched and ticked wholesale.
import { present } from "./company.js";
import { element } from "./dom.js";

export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
const picksOf = (blank) => [...blank.querySelectorAll(".pick")];

function refresh(blank) {
  const sought = folded(blank.querySelector("[type=search]").value);
  for (const pick of picksOf(blank)) pick.hidden = !folded(pick.textContent).includes(sought);
  const count = blank.querySelector("output");
  const ticked = blank.querySelectorAll(":checked").length;
  count.value = ticked ? count.dataset.wording.replace("#", ticked) : "";
}

/** Add arrivals to each list of seats and drop leavers, without touching what is ticked. */
export function offerSeats(root) {
  for (const list of root.querySelectorAll("[data-seats]")) {
    const offered = new Map([...list.children].map((label) => [label.control.value, label]));
    for (const { id, name } of present) {
      if (offered.delete(id)) continue;
      const box = element("input", { type: "checkbox", value: id });
      list.append(element("label", { className: "pick" }, box, element("span", {}, name)));
    }
    // A ticked leaver stays for the server to refuse: unticked, "only them" could turn into "everyone".
    for (const left of offered.values()) {
      if (left.control.checked) left.toggleAttribute("data-left", true);
      else left.remove();
    }
    const blank = list.closest(".field--seats");
    if (blank.querySelector("[type=search]").value) refresh(blank);
  }
}

document.addEventListener("input", ({ target }) => {
  const blank = target.closest(".field--seats");
  if (blank) refresh(blank);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick]")) return;
  for (const pick of picksOf(target.closest(".field--seats"))) {
    if (!pick.hidden) pick.control.checked = target.dataset.tick === "all";
  }
  target.dispatchEvent(new Event("input", { bubbles: true }));
});

// Enter in the search box would arm the card with the choosing half done.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".seats__tools input")) event.preventDefault();
});

// The event comes before the form is emptied.
document.addEventListener("reset", ({ target }) =>
  setTimeout(() => {
    offerSeats(target);
    target.querySelectorAll(".field--seats").forEach(refresh);
  }),
);
