// Entry point: shows the screen that the route and the view select.
import { clearCampaignList, loadCampaignList } from "./campaign_list.js";
import { closeDialogs } from "./dialogs.js";
import { getElement, suppressRepeatedActivation } from "./dom.js";
import { closeEditor, openEditor } from "./editor.js";
import { setStatus } from "./http.js";
import { openReference } from "./reference.js";
import { clearCampaignChoices, loadRollForm } from "./roll_form.js";
import { formatRoute, readRoute } from "./route.js";
import { clearShelf, loadShelf } from "./shelf.js";
import { closeTable, openTable } from "./table.js";
import { getView, initializeView, setView } from "./view.js";

const viewForm = getElement("view");

function openHome(route) {
  if (getView() === "gm") {
    loadRollForm(route.roll);
    loadCampaignList();
  }
  loadShelf();
}

const SCREENS = {
  home: openHome,
  editor: (route) => openEditor(route.id),
  table: (route) => openTable(route.campaign),
  reference: openReference,
};

function selectScreen(route) {
  if (route.id) return "editor";
  if (route.campaign && getView() === "gm") return "table";
  return "reference" in route ? "reference" : "home";
}

// The link returns to the campaign that this tab opened last.
function renderTableLink(route, screenId) {
  if (screenId === "table") sessionStorage.setItem("campaign", route.campaign);
  const campaign = sessionStorage.getItem("campaign");
  const hidden = !campaign || getView() !== "gm" || screenId === "table" || screenId === "home";
  Object.assign(getElement("table-link"), { hidden, href: formatRoute({ campaign }) });
}

function showScreen() {
  const route = readRoute();
  const screenId = selectScreen(route);
  const isOpening = getElement(screenId).hidden;
  viewForm.elements.view.value = getView();
  document.body.dataset.view = getView();
  getElement("brand").href = formatRoute({});
  getElement("reference-link").href = formatRoute({ reference: "" });
  for (const id of Object.keys(SCREENS)) getElement(id).hidden = id !== screenId;
  renderTableLink(route, screenId);
  closeDialogs();
  closeTable();
  setStatus("");
  if (screenId !== "editor") closeEditor();
  if (isOpening) {
    scrollTo(0, 0);
    getElement(screenId).focus({ preventScroll: true });
  }
  SCREENS[screenId](route);
}

// Removes the previous view's content synchronously, before any request for the new view completes.
function resetScreen() {
  closeEditor();
  clearShelf();
  clearCampaignList();
  clearCampaignChoices();
  showScreen();
}

viewForm.onchange = () => {
  setView(viewForm.elements.view.value);
  resetScreen();
};
addEventListener("hashchange", showScreen);
addEventListener("shelfchange", () => loadRollForm());
// A document restored from the back/forward cache may have been left in the other view.
addEventListener("pageshow", (event) => event.persisted && resetScreen());
initializeView(readRoute().view);
suppressRepeatedActivation();
showScreen();
