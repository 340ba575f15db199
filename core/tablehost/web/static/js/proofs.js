// The server forgets who wrote an anonymous entry, so only its author's page can point it out.
import { code, you } from "./here.js";
import { kept } from "./kept.js";

const stored = kept(`${code}:${you}:proofs`);
const proofs = new Set();
const known = () => new Set([...stored.read([]), ...proofs]);

export function keepProof(proof) {
  proofs.add(proof);
  stored.write([...known()]);
}

// Only inside a fold that the reader opens: a mark in plain sight would tell their neighbour.
function markOwn({ target }) {
  const own = known();
  for (const node of target.querySelectorAll("[data-proof]")) {
    node.toggleAttribute("data-yours", own.has(node.dataset.proof));
  }
}

document.addEventListener("toggle", markOwn, true);
