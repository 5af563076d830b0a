// The shelf: the saved records, with search, import, removal and restoration.
import { createCover } from "./covers.js";
import { createButton, createElement, formatCount, getElement } from "./dom.js";
import { fetchJson, runTask, setStatus, uploadFile } from "./http.js";
import { formatKind, SYSTEM_NAMES } from "./labels.js";
import { formatRoute } from "./route.js";
import { getView } from "./view.js";

const dateFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
// Each is { element, text }, where `text` is what the search matches.
let shelfItems = [];

const normalizeText = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function changeShelf(url, statusText, createUndoButton) {
  return runTask("shelf-card", "Working…", async () => {
    const { id } = await fetchJson(url, {});
    await loadShelf();
    setStatus(statusText, ...(createUndoButton ? [" ", createUndoButton(id)] : []));
    getElement("shelf-heading").focus({ preventScroll: true });
    dispatchEvent(new Event("shelfchange"));
  });
}

function createRestoreButton(text, removedId, title) {
  return createButton(text, () => changeShelf(`/api/removed/${removedId}/restore`, `Restored “${title}”.`), { ariaLabel: `${text}: ${title}` });
}

function createShelfItem(record) {
  const { id, title, kind, system, spell_names: spellNames, modified_time: modifiedTime } = record;
  const date = new Date(modifiedTime * 1000);
  const facts = [formatKind(kind), SYSTEM_NAMES[system], spellNames.length && formatCount(spellNames.length, "spell")].filter(Boolean).join(" · ");
  const link = createElement("a", { href: formatRoute({ id }) }, createElement("span", { className: "shelf-title" }, title));
  const footer = createElement("p", {}, createElement("time", { dateTime: date.toISOString() }, dateFormat.format(date)));
  if (getView() === "gm") {
    const removeRecord = () => changeShelf(`/api/records/${id}/remove`, `Removed “${title}”.`, (removedId) => createRestoreButton("Undo", removedId, title));
    footer.append(createButton("Remove", removeRecord, { className: "link", ariaLabel: `Remove ${title}` }));
  }
  const element = createElement("li", {}, createCover(record), link, createElement("p", {}, facts), footer);
  return { element, text: normalizeText([title, facts, dateFormat.format(date), ...spellNames].join(" ")) };
}

function filterShelf() {
  const words = normalizeText(getElement("shelf-search").value).split(/\s+/);
  for (const { element, text } of shelfItems) element.hidden = !words.every((word) => text.includes(word));
  const emptyText = shelfItems.length ? "Nothing matches." : "Nothing here yet. What you roll is kept here.";
  getElement("shelf-empty").textContent = shelfItems.some(({ element }) => !element.hidden) ? "" : emptyText;
}

export function clearShelf() {
  shelfItems = [];
  getElement("shelf-search").value = "";
  for (const id of ["shelf", "removed"]) getElement(id).replaceChildren();
}

export function loadShelf() {
  const view = getView();
  return runTask("shelf-card", "", async () => {
    const { records, removed } = await fetchJson(`/api/records?view=${view}`);
    if (view !== getView()) return;
    shelfItems = records.map(createShelfItem);
    filterShelf();
    getElement("shelf").replaceChildren(...shelfItems.map(({ element }) => element));
    const createRemovedItem = ({ id, title }) => createElement("li", {}, createElement("span", {}, title), createRestoreButton("Restore", id, title));
    getElement("removed").replaceChildren(...removed.map(createRemovedItem));
    getElement("removed-section").hidden = removed.length === 0;
  });
}

getElement("shelf-search").oninput = filterShelf;
getElement("import").onclick = () => getElement("import-file").click();
getElement("import-file").onchange = ({ target: input }) => {
  const [file] = input.files;
  input.value = "";
  if (!file) return;
  runTask("shelf-card", "Importing…", async () => {
    location.hash = formatRoute({ id: await uploadFile("/api/records", file) });
  });
};
