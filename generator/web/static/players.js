// Entry point of the players' window. It requests only /api/players/, which has no secret.
import { createBurdenMeter, createRestrictionList } from "./caster_state.js";
import { createButton, createElement, getElement, preserveFocus } from "./dom.js";
import { fetchJson } from "./http.js";
import { PageControls } from "./page_controls.js";
import { PageView } from "./page_view.js";
import { startPolling } from "./polling.js";

const url = `/api/players/${encodeURIComponent(new URLSearchParams(location.hash.slice(1)).get("campaign"))}`;
const pageView = new PageView(getElement("pages"));
const pageControls = new PageControls(getElement("page-controls"), pageView, "players-zoom", (offset) => {
  const sheet = status.sheets[findSheetIndex() + offset];
  if (sheet) selectSheet(sheet.id);
});
let status = { sheets: [] };
let selectedSheetId = null;
let displayedSheetId = null;

const findSheetIndex = () => status.sheets.findIndex(({ id }) => id === selectedSheetId);

// After a failure, the next poll tries again.
async function loadSelectedSheet() {
  const sheetId = selectedSheetId;
  if (!sheetId || sheetId === displayedSheetId) return;
  const page = await fetchJson(`${url}/sheets/${sheetId}`);
  if (sheetId !== selectedSheetId) return;
  displayedSheetId = sheetId;
  await pageView.showPage(page);
}

function renderSheetList() {
  const createItem = ({ id, label }) =>
    createElement("li", {}, createButton(label, () => selectSheet(id), { id: `sheet-${id}`, ariaCurrent: id === selectedSheetId ? "page" : null }));
  preserveFocus(() => getElement("sheets").replaceChildren(...status.sheets.map(createItem)));
  pageControls.setPosition(findSheetIndex(), status.sheets.length);
  getElement("page-controls").hidden = getElement("shown-sheets").hidden = status.sheets.length === 0;
  getElement("nothing-shown").hidden = status.sheets.length > 0;
}

function selectSheet(sheetId) {
  selectedSheetId = sheetId;
  renderSheetList();
  loadSelectedSheet().catch((error) => getElement("connection").replaceChildren(error.message));
}

function applyStatus(newStatus) {
  const newSheet = newStatus.sheets.find(({ id }) => !status.sheets.some((sheet) => sheet.id === id));
  status = newStatus;
  if (!status.sheets.some(({ id }) => id === displayedSheetId)) {
    displayedSheetId = null;
    pageView.clearPage();
  }
  selectedSheetId = (newSheet ?? status.sheets[findSheetIndex()] ?? status.sheets[0])?.id;
  const createCard = (caster) =>
    createElement("li", { className: "caster" }, createElement("h2", {}, caster.name), createBurdenMeter(caster, status.system), createRestrictionList(caster));
  getElement("clock").replaceChildren(createElement("strong", {}, `Day ${status.day}`), ` ${status.time}`);
  getElement("casters").replaceChildren(...status.casters.map(createCard));
  renderSheetList();
}

startPolling(async () => {
  const newStatus = await fetchJson(url);
  if (JSON.stringify(newStatus) !== JSON.stringify(status)) applyStatus(newStatus);
  await loadSelectedSheet();
}, getElement("connection"));
addEventListener("hashchange", () => location.reload());
