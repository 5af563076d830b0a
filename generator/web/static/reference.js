// The reference screen: exact odds, the rules sheets, and the lists of content.
import { createElement, debounce, formatCount, getElement } from "./dom.js";
import { downloadFile } from "./downloads.js";
import { readFieldValues } from "./form_fields.js";
import { fetchJson, runTask } from "./http.js";
import { PageView } from "./page_view.js";

const MAX_LISTED_ENTRIES = 60;
const percentFormat = new Intl.NumberFormat("en-GB", { style: "percent", maximumFractionDigits: 2 });
const rulesView = new PageView(getElement("rules-page"));

const formatQuery = (formId) => new URLSearchParams(readFieldValues(getElement(formId))).toString();

// Returns a function that requests `url` with the form's values, and renders the response if they are unchanged.
function bindForm(formId, formatUrl, renderResponse) {
  const updateResult = () =>
    runTask(formId, "", async () => {
      const query = formatQuery(formId);
      const response = await fetchJson(`${formatUrl()}?${query}`);
      if (query === formatQuery(formId)) await renderResponse(response);
    });
  getElement(formId).oninput = debounce(updateResult);
  getElement(formId).onsubmit = (event) => event.preventDefault();
  return updateResult;
}

function renderOdds(odds) {
  const createFigure = (label, probability, text) =>
    createElement("li", {}, label, createElement("strong", {}, percentFormat.format(probability)), createElement("small", {}, text));
  getElement("odds-result").replaceChildren(
    createFigure("Connects", odds.p_available, odds.p_available ? `d100 under ${odds.threshold}` : "never"),
    createFigure("Casts", odds.p_cast, `against DC ${odds.dc}`),
    createFigure("Works", odds.p_works, "both together"),
  );
}

function renderEntries({ entries }) {
  const createItem = ({ id, name, summary, tone, setting }) =>
    createElement("li", {}, createElement("b", {}, name), " ", createElement("code", {}, id), createElement("small", {}, [tone, setting].filter(Boolean).join(", ")), createElement("p", {}, summary));
  const suffix = entries.length > MAX_LISTED_ENTRIES ? `; the first ${MAX_LISTED_ENTRIES} are listed` : "";
  getElement("content-count").textContent = `${formatCount(entries.length, "result")}${suffix}.`;
  getElement("content-entries").replaceChildren(...entries.slice(0, MAX_LISTED_ENTRIES).map(createItem));
}

const updateFunctions = [
  bindForm("odds", () => "/api/odds", renderOdds),
  bindForm("rules", () => "/api/rules", (page) => rulesView.showPage(page)),
  bindForm("content", () => `/api/content/${getElement("content-collection").value}`, renderEntries),
];

getElement("rules-download").onclick = () => downloadFile("rules", `/api/rules.pdf?${formatQuery("rules")}`, "rules-reference.pdf");

export const openReference = () => Promise.all(updateFunctions.map((updateResult) => updateResult()));
