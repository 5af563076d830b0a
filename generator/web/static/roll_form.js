// The form that rolls a new record. The server describes its generators and their fields.
import { createElement, getElement } from "./dom.js";
import { fetchJson, runTask } from "./http.js";
import { RollField } from "./roll_fields.js";
import { formatRoute } from "./route.js";
import { getView } from "./view.js";

const form = getElement("roll");
const submitButton = getElement("roll-submit");
// Generators share a field by name, so that its value survives a change of generator.
const fieldsByName = new Map();
let formDescription;
let descriptionRequest;
let campaigns = [];

const getGenerator = () => formDescription.generators.find(({ name }) => name === form.elements.generator.value);

function getField(definition) {
  const { name, choices, collection, value_type: valueType } = definition;
  const hasInlineChoices = choices.length > 0 || valueType === "book" || name === "campaign";
  // Two generators may give one name different choices, as a focus and an encounter do with "kind".
  const sharedChoices = fieldsByName.get(name)?.definition.choices ?? choices;
  const key = JSON.stringify(sharedChoices) === JSON.stringify(choices) ? name : `${name} ${JSON.stringify(choices)}`;
  if (!fieldsByName.has(key)) {
    fieldsByName.set(key, new RollField(definition, hasInlineChoices ? choices : (formDescription.collections[collection] ?? null)));
  }
  return fieldsByName.get(key);
}

function showGeneratorFields() {
  const { fields } = getGenerator();
  for (const [containerId, isPrimary] of [["primary-fields", true], ["more-fields", false]]) {
    const definitions = fields.filter((definition) => definition.is_primary === isPrimary);
    getElement(containerId).replaceChildren(...definitions.map((definition) => getField(definition).element));
  }
}

const findCampaign = () => campaigns.find(({ id }) => id === fieldsByName.get("campaign").readValue());

// Hides the fields that the selected source book or campaign has decided, or that the selected system does not use.
function updateFieldVisibility() {
  const { fields } = getGenerator();
  const hasSource = fields.some((definition) => definition.name === "source" && getField(definition).readValue());
  const system = findCampaign()?.system ?? fieldsByName.get("system").readValue();
  for (const definition of fields) {
    const appliesToSystem = definition.systems.length === 0 || definition.systems.includes(system);
    const isFixedByCampaign = definition.name === "system" && findCampaign();
    getField(definition).setVisible(!isFixedByCampaign && (hasSource ? !definition.is_fixed_by_source : appliesToSystem));
  }
}

// With a campaign, an unchanged default is omitted, so that the campaign's own value applies.
async function readOptions() {
  const isOmitted = (field) => field.element.hidden || (findCampaign() && field.definition.default !== null && !field.isChanged);
  const fields = getGenerator().fields.map(getField).filter((field) => !isOmitted(field));
  const entries = await Promise.all(fields.map(async (field) => [field.definition.name, await field.resolveValue()]));
  return Object.fromEntries(entries.filter(([, value]) => value.length > 0));
}

async function submitRoll(event) {
  event.preventDefault();
  submitButton.disabled = true;
  await runTask("roll", "Rolling…", async () => {
    const { id } = await fetchJson("/api/roll", { generator: getGenerator().name, options: await readOptions() });
    location.hash = formatRoute({ id });
  });
  submitButton.disabled = false;
}

function buildForm(description) {
  formDescription = description;
  const createRadio = ({ name, label }, index) =>
    createElement("label", {}, createElement("input", { type: "radio", name: "generator", value: name, checked: index === 0 }), ` ${label}`);
  getElement("generators").append(...description.generators.map(createRadio));
  description.generators.flatMap(({ fields }) => fields).forEach(getField);
  getElement("generators").onchange = showGeneratorFields;
  form.onchange = updateFieldVisibility;
  form.onsubmit = submitRoll;
  showGeneratorFields();
  updateFieldVisibility();
  submitButton.disabled = false;
}

export function clearCampaignChoices() {
  campaigns = [];
  fieldsByName.get("campaign")?.setChoices([]);
}

// Builds the form once, and refreshes its lists of campaigns and books. Books have the players' titles, which are not secret.
export function loadRollForm(campaignId) {
  return runTask("roll", "", async () => {
    try {
      descriptionRequest ??= fetchJson("/api/roll-form").then(buildForm);
      await descriptionRequest;
    } catch (error) {
      descriptionRequest = undefined;
      throw error;
    }
    const [{ records }, campaignList] = await Promise.all([fetchJson("/api/records?view=player"), fetchJson("/api/campaigns")]);
    if (getView() !== "gm") return;
    ({ campaigns } = campaignList);
    const campaignField = fieldsByName.get("campaign");
    campaignField.setChoices(campaigns.map(({ id, name }) => ({ id, label: name })));
    if (campaignId) campaignField.control.value = campaignId;
    for (const field of fieldsByName.values()) {
      if (field.definition.value_type === "book") field.setChoices(records.map(({ id, title }) => ({ id, label: title })));
    }
    updateFieldVisibility();
  });
}
