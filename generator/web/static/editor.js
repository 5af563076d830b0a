// The screen that shows one record: navigation, pages, search and change requests.
import { clearCastForm, renderCastForm } from "./cast_form.js";
import { renderClues } from "./clues.js";
import { debounce, getElement, preserveFocus } from "./dom.js";
import { createDownloadButton, renderDownloads } from "./downloads.js";
import { clearEffectSearch, renderEffectSearch } from "./effect_search.js";
import { renderEntityParts } from "./entity_parts.js";
import { fetchJson, runTask, setStatus } from "./http.js";
import { readLayoutOverrides, renderLayoutForm } from "./layout_form.js";
import { PageControls } from "./page_controls.js";
import { PageView } from "./page_view.js";
import { chooseUpload, getPanelId, renderDraftList, renderPanel } from "./panel.js";
import { formatRoute, readRoute, replaceRoute } from "./route.js";
import { filterSheets, getSearchQuery, renderSheetList } from "./sheet_list.js";
import { getView } from "./view.js";

const pageView = new PageView(getElement("pages"));
const pageControls = new PageControls(getElement("page-controls"), pageView, "zoom", stepSheet);
const changeChannel = new BroadcastChannel("changes");

// { recordId, view, description, matches }, or null. It is replaced when the record or the view changes, and a
// response to a request made for an earlier state is never displayed.
let currentState = null;
let descriptionVersion = 0;
let pageRequestCount = 0;

function formatUrl({ recordId, view }, path, parameters = {}) {
  const query = new URLSearchParams({ ...readLayoutOverrides(recordId), ...parameters, view });
  return `/api/records/${encodeURIComponent(recordId)}${path}?${query}`;
}

function findSheet({ sheets }) {
  return sheets.find((sheet) => sheet.id === readRoute().sheet) ?? sheets[0];
}

export function closeEditor() {
  currentState = null;
  document.title = "Token Grimoire";
  for (const id of ["title", "sheets", "match-count", "downloads", "clues", "parts", "drafts", "panel", "seed"]) getElement(id).replaceChildren();
  for (const errorLine of getElement("editor").querySelectorAll(".error")) errorLine.replaceChildren();
  for (const card of getElement("editor").querySelectorAll("aside > .card")) card.hidden = true;
  getElement("search").value = "";
  pageView.clearPage();
  clearCastForm();
  clearEffectSearch();
}

export function openEditor(recordId) {
  if (currentState?.recordId !== recordId) {
    closeEditor();
    currentState = { recordId, view: getView(), description: null, matches: null };
  } else if (currentState.description) {
    renderControls();
  }
  scrollTo(0, 0);
  return reloadRecord();
}

// Fetches the description again. Controls are rebuilt only if it has changed.
function reloadRecord() {
  const [state, version] = [currentState, ++descriptionVersion];
  if (!state) return;
  return runTask("preview", "", async () => {
    const description = await fetchJson(formatUrl(state, ""));
    if (state !== currentState || version !== descriptionVersion) return;
    const isUnchanged = JSON.stringify(description) === JSON.stringify(state.description);
    state.description = description;
    if (!isUnchanged) renderControls();
    loadPages(true);
  });
}

function renderControls(fallbackFocusId) {
  const state = currentState;
  const { recordId, description } = state;
  const sheet = findSheet(description);
  const context = {
    recordId,
    description,
    targetId: sheet.target_id,
    reloadRecord,
    formatUrl: (path) => formatUrl(state, path),
    redraw: renderControls,
    submitChange: (containerId, change, callbacks) =>
      submitChange(state, containerId, { revision: description.revision, ...change }, callbacks),
  };
  replaceRoute({ id: recordId, sheet: sheet.id });
  // The document title goes into the browser's history, so it is never the GM's.
  document.title = description.public_title;
  getElement("title").textContent = description.title ?? description.public_title;
  getElement("seed").textContent = description.seed === undefined ? "" : `Seed: ${description.seed}`;
  getElement("warning").textContent = description.warning ?? "";
  preserveFocus(() => {
    renderNavigation();
    renderLayoutForm(context);
    renderBookTools(context);
    renderClues(context);
    renderEntityParts(context, (download) => createDownloadButton(context.formatUrl, download));
    renderCastForm(context);
    renderDownloads(context);
    renderEffectSearch(context);
    const panelContext = { ...context, targetId: getPanelId(sheet.target_id) };
    renderDraftList(panelContext);
    renderPanel(panelContext);
  }, fallbackFocusId);
}

function renderNavigation() {
  const { recordId, description, matches } = currentState;
  const [sheet, listedSheets] = [findSheet(description), filterSheets(description.sheets, matches)];
  renderSheetList(recordId, description.sheets, sheet, matches);
  pageControls.setPosition(listedSheets.indexOf(sheet), listedSheets.length);
  getElement("pages").ariaLabel = sheet.label;
}

// During a search, steps between the sheets that match.
function stepSheet(offset) {
  if (!currentState?.description) return;
  const { recordId, description, matches } = currentState;
  const listedSheets = filterSheets(description.sheets, matches);
  const sheet = listedSheets[listedSheets.indexOf(findSheet(description)) + offset];
  if (sheet) location.hash = formatRoute({ id: recordId, sheet: sheet.id });
}

function searchSheets() {
  const [state, search] = [currentState, getSearchQuery()];
  if (!state?.description) return;
  return runTask("preview", "", async () => {
    const matches = search ? (await fetchJson(formatUrl(state, "/search", { search }))).matches : null;
    if (state !== currentState || search !== getSearchQuery()) return;
    state.matches = matches;
    preserveFocus(renderNavigation);
    pageView.highlightMatches(search);
  });
}

function renderBookTools({ description, targetId, submitChange }) {
  getElement("book-tools").hidden = !description.panels;
  getElement("hint").hidden = targetId !== null;
  for (const [action, disabled] of [["undo", !description.can_undo], ["add", false]]) {
    Object.assign(getElement(action), { disabled, onclick: () => submitChange("book-tools", { action }) });
  }
  const importSpells = (uploadId) => submitChange("book-tools", { action: "add", text: uploadId });
  Object.assign(getElement("import-spells"), { disabled: false, onclick: () => chooseUpload("book-tools", "", importSpells) });
}

function loadPages(shouldScrollToMatch = false) {
  const [state, requestNumber] = [currentState, ++pageRequestCount];
  const isLatest = () => state === currentState && requestNumber === pageRequestCount;
  getElement("pages").ariaBusy = true;
  return runTask("preview", "", async () => {
    try {
      const page = await fetchJson(formatUrl(state, "/page", { sheet: findSheet(state.description).id }));
      if (!isLatest()) return;
      await pageView.showPage(page);
      const matchElement = pageView.highlightMatches(getSearchQuery());
      if (shouldScrollToMatch) matchElement?.scrollIntoView({ block: "center" });
    } catch (error) {
      if (isLatest()) throw error;
    } finally {
      if (isLatest()) getElement("pages").ariaBusy = false;
    }
  });
}

// After the open spell is removed, selects the sheet that now has its index.
function selectAdjacentSheet(state, newDescription) {
  const index = state.description.sheets.indexOf(findSheet(state.description));
  if (newDescription.sheets.some(({ id }) => id === readRoute().sheet)) return;
  replaceRoute({ id: state.recordId, sheet: newDescription.sheets[index].id });
}

function selectAddedSheet(state, newDescription) {
  const sheet = newDescription.sheets.findLast(({ target_id: targetId }) => targetId in newDescription.spells);
  replaceRoute({ id: state.recordId, sheet: sheet.id });
}

// Posts `change`. The change buttons are disabled until the controls are rebuilt from the response.
function submitChange(state, containerId, change, { focusId = document.activeElement.id, onSuccess, onConflict } = {}) {
  document.activeElement.closest("button")?.blur();
  for (const button of document.querySelectorAll("button.change")) button.disabled = true;
  return runTask(containerId, "Working…", async () => {
    try {
      const { summary, description } = await fetchJson(formatUrl(state, "/change"), change);
      onSuccess?.(description);
      changeChannel.postMessage(state.recordId);
      if (state !== currentState) return;
      if (change.action === "remove") selectAdjacentSheet(state, description);
      if (change.effect_id) selectAddedSheet(state, description);
      state.description = description;
      descriptionVersion += 1;
      setStatus(`Saved. ${summary}`);
      loadPages();
      if (state.matches) searchSheets();
    } catch (error) {
      if (error.status === 409) {
        onConflict?.();
        await reloadRecord();
      }
      throw error;
    } finally {
      if (state === currentState) renderControls(focusId);
    }
  });
}

getElement("search").oninput = debounce(searchSheets);
getElement("search-form").onsubmit = async (event) => {
  event.preventDefault();
  await searchSheets();
  stepSheet(1);
};
getElement("open-downloads").onclick = () => getElement("downloading").showModal();
getElement("open-tools").onclick = () => {
  getElement("tools").focus({ preventScroll: true });
  getElement("tools").scrollIntoView();
};

// A tab in the Player view follows the changes that the GM makes in another tab.
changeChannel.onmessage = ({ data: recordId }) => {
  if (currentState?.view === "player" && currentState.recordId === recordId) reloadRecord();
};
