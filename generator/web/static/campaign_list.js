// The home screen's list of campaigns, and the form that starts one.
import { openFormDialog } from "./dialogs.js";
import { createElement, getElement } from "./dom.js";
import { loadForms } from "./form_fields.js";
import { fetchJson, runTask } from "./http.js";
import { SYSTEM_NAMES } from "./labels.js";
import { formatRoute } from "./route.js";
import { getView } from "./view.js";

function createCampaignItem({ id, name, system, day, casters }) {
  const facts = day ? [`Day ${day}`, SYSTEM_NAMES[system], casters.join(", ")].filter(Boolean).join(" · ") : "Cannot be read";
  return createElement("li", {}, createElement("a", { href: formatRoute({ campaign: id }) }, name, createElement("small", {}, facts)));
}

export const clearCampaignList = () => getElement("campaigns").replaceChildren();

export function loadCampaignList() {
  return runTask("campaigns-card", "", async () => {
    const { campaigns } = await fetchJson("/api/campaigns");
    if (getView() === "gm") getElement("campaigns").replaceChildren(...campaigns.map(createCampaignItem));
  });
}

getElement("new-campaign").onclick = () =>
  runTask("campaigns-card", "", async () => {
    const { help, fields } = (await loadForms()).new;
    const systemChoices = Object.entries(SYSTEM_NAMES).map(([id, label]) => ({ id, label }));
    openFormDialog({
      title: "New campaign",
      help,
      fields: fields.map((field) => (field.name === "system" ? { ...field, choices: systemChoices } : field)),
      submitLabel: "Start",
      async submitValues(values) {
        location.hash = formatRoute({ campaign: (await fetchJson("/api/campaigns", { values })).id });
      },
    });
  });
