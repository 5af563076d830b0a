// The GM's list of a one-shot's clues, each with a Reveal or Hide button.
import { createElement, getElement } from "./dom.js";
import { formatRoute } from "./route.js";

export function renderClues({ recordId, description, targetId, submitChange }) {
  const items = (description.clues ?? []).map(({ id, label, revealed }) => {
    const [action, verb] = revealed ? ["hide", "Hide"] : ["reveal", "Reveal"];
    const onclick = () => submitChange("clues-card", { action, target_id: id });
    return createElement(
      "li",
      {},
      createElement("a", { href: formatRoute({ id: recordId, sheet: `clue-${id}` }) }, label),
      createElement("small", {}, revealed ? "revealed" : ""),
      createElement("button", { id: `toggle-${id}`, className: "change", ariaLabel: `${verb} ${id}`, onclick }, verb),
    );
  });
  getElement("clues-card").hidden = items.length === 0 || targetId !== null;
  getElement("clues").replaceChildren(...items);
}
