// The GM's list of a saved entity's parts, each with a re-roll button and its own downloads.
import { createElement, getElement } from "./dom.js";

export function renderEntityParts({ description, targetId, submitChange }, createDownloadButton) {
  const createItem = ({ name, label }) => {
    const onclick = () => submitChange("parts-card", { action: "reroll", part: name });
    const rerollButton = createElement("button", { id: `reroll-${name}`, className: "change", ariaLabel: `Re-roll ${label}`, onclick }, "Re-roll");
    const downloadButtons = description.downloads.filter(({ part }) => part === name).map(createDownloadButton);
    return createElement("li", {}, label, createElement("div", { className: "buttons" }, rerollButton, ...downloadButtons));
  };
  getElement("parts-card").hidden = !description.parts || targetId !== null;
  getElement("parts").replaceChildren(...(description.parts ?? []).map(createItem));
  const onclick = () => submitChange("parts-card", { action: "undo" });
  Object.assign(getElement("undo-part"), { disabled: !description.can_undo, onclick });
}
