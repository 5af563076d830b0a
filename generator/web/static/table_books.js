// The campaign's books and entities: each spell's status, and what the players' window shows.
import { capitalize, createButton, createElement, getElement } from "./dom.js";
import { formatKind } from "./labels.js";
import { getActionTitle } from "./table_actions.js";

// The action that changes a spell of each status. A working spell can be published.
const STATUS_ACTIONS = { congested: "clear", discontinued: "revive" };
const collapsedIds = new Set();

export function createShowButton({ runAction }, book, itemId, label, { text = "Show", idPrefix = "show" } = {}) {
  const isShown = book.shown.includes(itemId);
  const onclick = () => runAction("show", { source: book.id, items: [itemId], hide: isShown });
  return createButton(text, onclick, { id: `${idPrefix}-${book.id}-${itemId}`, ariaPressed: isShown, ariaLabel: `Show ${label}`, className: "toggle" });
}

function createRow(...cells) {
  return createElement("li", {}, cells[0], createElement("div", { className: "buttons" }, ...cells.slice(1).filter(Boolean)));
}

function createSpellRow(context, book, { key, name, page, status, change, scroll }) {
  const itemId = `spell:${key.split("/")[1]}`;
  const action = status && !change?.congestion_day && (STATUS_ACTIONS[status] ?? "publish");
  const readButton = createButton(page ? `${page}. ${name}` : name, () => context.openDocument("The spell", "spell", key), { id: `read-${key}`, className: "link" });
  const stateText = [status, change?.congestion_day && "published", scroll && `scroll: ${scroll.toll} of ${scroll.tolerance}`].filter(Boolean).join(", ");
  return createRow(
    createElement("div", {}, readButton, " ", createElement("small", { className: `spell-state ${status ?? ""}` }, stateText)),
    action && createButton(`${getActionTitle(action)}…`, () => context.openAction(action, { spell: key }, name), { id: `change-${key}` }),
    itemId in book.handouts && createShowButton(context, book, itemId, name),
  );
}

function createBookItem(context, book) {
  const { id, title, kind, acquired_day: acquiredDay } = book;
  const otherRows = Object.entries(book.handouts)
    .filter(([itemId]) => !itemId.startsWith("spell:"))
    .map(([itemId, label]) => createRow(createElement("div", {}, capitalize(label)), createShowButton(context, book, itemId, label)));
  const pageIds = Object.keys(book.handouts).filter((itemId) => itemId.startsWith("spell:"));
  const areAllShown = pageIds.every((itemId) => book.shown.includes(itemId));
  const createBookButton = (name, text, onclick) => createButton(text, onclick, { id: `${name}-${id}` });
  const buttons = [
    createBookButton("read-source", "Read and print", () => context.openSource(book)),
    pageIds.length && createBookButton("show-pages", areAllShown ? "Hide all spells" : "Show all spells", () => context.runAction("show", { source: id, items: pageIds, hide: areAllShown })),
    !acquiredDay && createBookButton("acquire", "Hand to the players", () => context.runAction("add", { source: id })),
    !acquiredDay && createBookButton("discard", "Discard…", () => context.openAction("discard", { source: id }, title)),
  ];
  const details = createElement(
    "details",
    { open: !collapsedIds.has(id), ontoggle: () => collapsedIds[details.open ? "delete" : "add"](id) },
    createElement("summary", { id: `book-${id}` }, title, createElement("small", {}, `${formatKind(kind)} · ${acquiredDay ? `held since day ${acquiredDay}` : "prepared"}`)),
    createElement("div", { className: "buttons" }, ...buttons.filter(Boolean)),
    createElement("ul", { className: "rows" }, ...book.spells.map((spell) => createSpellRow(context, book, spell)), ...otherRows),
  );
  return createElement("li", {}, details);
}

export function renderBooks(context) {
  getElement("books").replaceChildren(...context.status.books.toReversed().map((book) => createBookItem(context, book)));
}
