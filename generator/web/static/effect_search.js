// Searches the library's effects, and adds a spell of the chosen one to the open book.
import { capitalize, createButton, createElement, debounce, formatCount, getElement } from "./dom.js";
import { fetchJson, runTask } from "./http.js";

const MAX_LISTED_EFFECTS = 8;
const searchInput = getElement("effect-query");
let currentContext = null;

export function clearEffectSearch() {
  searchInput.value = "";
  for (const id of ["effects", "effect-count"]) getElement(id).replaceChildren();
}

export function renderEffectSearch(context) {
  currentContext = context;
  for (const button of getElement("effects").querySelectorAll("button")) button.disabled = false;
}

function createEffectItem({ id, summary }) {
  const addSpell = () => currentContext.submitChange("book-tools", { action: "add", effect_id: id }, { focusId: searchInput.id, onSuccess: clearEffectSearch });
  const button = createButton("Add", addSpell, { className: "change", ariaLabel: `Add ${id}` });
  return createElement("li", {}, capitalize(summary), createElement("div", { className: "buttons" }, button));
}

async function searchEffects() {
  const search = searchInput.value;
  if (!search) return clearEffectSearch();
  const { entries } = await fetchJson(`/api/content/effects?${new URLSearchParams({ search })}`);
  if (search !== searchInput.value) return;
  const effects = entries.filter(({ setting }) => !setting || setting === currentContext.description.setting);
  const suffix = effects.length > MAX_LISTED_EFFECTS ? `; the first ${MAX_LISTED_EFFECTS} are listed` : "";
  getElement("effect-count").textContent = `${formatCount(effects.length, "effect")}${suffix}.`;
  getElement("effects").replaceChildren(...effects.slice(0, MAX_LISTED_EFFECTS).map(createEffectItem));
}

searchInput.oninput = debounce(() => runTask("book-tools", "", searchEffects));
