// The list of the open record's sheets, which the search field filters.
import { createElement, formatCount, getElement } from "./dom.js";
import { formatRoute } from "./route.js";

export const getSearchQuery = () => getElement("search").value.trim();

// `matches` maps a sheet id to { count, excerpt }, and is null if there is no query.
export const filterSheets = (sheets, matches) => sheets.filter(({ id }) => !matches || matches[id]);

export function renderSheetList(recordId, sheets, currentSheet, matches) {
  const createItem = ({ id, label }) => {
    const href = formatRoute({ id: recordId, sheet: id });
    const link = createElement("a", { id: `sheet-${id}`, href, ariaCurrent: id === currentSheet.id ? "page" : null }, label);
    if (matches) link.append(createElement("small", {}, matches[id].excerpt));
    return createElement("li", {}, link);
  };
  const list = getElement("sheets");
  list.replaceChildren(...filterSheets(sheets, matches).map(createItem));
  const matchCount = Object.values(matches ?? {}).reduce((total, { count }) => total + count, 0);
  getElement("match-count").textContent = matches ? `Found ${formatCount(matchCount, "time")}` : "";
  list.scrollLeft = (list.querySelector("[aria-current]")?.offsetLeft ?? 0) - list.clientWidth / 4;
}
