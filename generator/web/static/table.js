// The table screen: loads one campaign, follows its changes, and submits the GM's.
import { closeDialogs, openDocumentDialog } from "./dialogs.js";
import { getElement, preserveFocus } from "./dom.js";
import { loadForms } from "./form_fields.js";
import { fetchJson, runTask } from "./http.js";
import { startPolling } from "./polling.js";
import { postOnce } from "./request_ids.js";
import { openActionDialog } from "./table_actions.js";
import { renderBooks } from "./table_books.js";
import { renderCalendar, renderThreats } from "./table_calendar.js";
import { clearTableCastForm, renderTableCastForm } from "./table_cast.js";
import { renderCasters } from "./table_casters.js";
import { renderHeader } from "./table_header.js";
import { renderLatestEntry, renderLog } from "./table_log.js";

const LOG_PAGE_SIZE = 12;
// { campaignId, url, logCount, status, log, forms, stopPolling }, or null. A response for an earlier state is ignored.
let currentState = null;

export function closeTable() {
  currentState?.stopPolling();
  currentState = null;
  getElement("table-content").hidden = true;
  for (const element of getElement("table").querySelectorAll("[data-content], .error")) element.replaceChildren();
  getElement("undo-campaign").title = "";
  clearTableCastForm();
}

export function openTable(campaignId) {
  closeTable();
  const state = { campaignId, url: `/api/campaigns/${encodeURIComponent(campaignId)}`, logCount: LOG_PAGE_SIZE };
  currentState = state;
  state.stopPolling = startPolling(() => reloadCampaign(state, state.status?.revision), getElement("table-connection"));
}

async function reloadCampaign(state, knownRevision = 0) {
  state.forms ??= await loadForms();
  applyResponse(state, await fetchJson(`${state.url}?known_revision=${knownRevision}&log_count=${state.logCount}`), knownRevision);
}

// A manual edit of campaign.json changes the status and not its revision, and a restored copy lowers the revision.
function applyResponse(state, { status, log }, knownRevision) {
  const isOutdated = status.revision < state.status?.revision && knownRevision !== state.status.revision;
  if (state !== currentState || isOutdated) return;
  if (!log && JSON.stringify(status) === JSON.stringify(state.status)) return;
  Object.assign(state, { status, log: log ?? state.log });
  const context = createContext(state);
  const renderers = [renderHeader, renderCasters, renderTableCastForm, renderLatestEntry, renderCalendar, renderThreats, renderBooks, renderLog];
  getElement("table-content").hidden = false;
  const { id: focusedId } = document.activeElement;
  const getFocusedTop = () => getElement(focusedId)?.getBoundingClientRect().top;
  const previousTop = getFocusedTop();
  preserveFocus(() => {
    for (const render of renderers) render(context);
  });
  // A card above the focused button may have changed height. This keeps the button under the pointer.
  scrollBy(0, getFocusedTop() - previousTop || 0);
}

async function postChange(state, path, body) {
  const response = await postOnce(`${state.url}${path}?log_count=${state.logCount}`, body);
  applyResponse(state, response);
  if (state !== currentState) return;
  const { entry, is_repeat: isRepeat } = response;
  getElement("table-announcement").textContent = entry.summary;
  getElement("repeat-notice").textContent = isRepeat ? `This was already recorded, as entry ${entry.number}, and was not recorded again.` : "";
  if (entry.casting || entry.events.length || isRepeat) getElement("latest-card").scrollIntoView({ block: "nearest" });
}

getElement("table").querySelector(".error.floating").onclick = ({ target }) => target.replaceChildren();

function createContext(state) {
  const context = {
    ...state,
    postAction: (action, values) => postChange(state, `/actions/${action}`, { values }),
    runAction: (action, values) => runTask("table", "", () => context.postAction(action, values)),
    undoChange: () => runTask("table", "", () => postChange(state, "/undo", { expected: context.status.undo_entry })),
    openAction: (action, values, title) => runTask("table", "", () => openActionDialog(context, action, values, title)),
    openDocument(title, kind, key = "", listDownloads = undefined) {
      closeDialogs();
      return openDocumentDialog(title, `${state.url}/documents/${kind}?${new URLSearchParams({ key })}`, listDownloads);
    },
    openSource({ id, title }) {
      const addUrl = (download) => ({ ...download, url: `${state.url}/sources/${encodeURIComponent(id)}/files/${download.name}` });
      return context.openDocument(title, "source", id, ({ downloads }) => downloads.map(addUrl));
    },
    extendLog() {
      state.logCount *= 4;
      return runTask("table", "", () => reloadCampaign(state));
    },
  };
  return context;
}
