// The table screen's cast form. It is built once for a campaign, so that another tab's change loses no typed dice.
import { renderCastFields } from "./cast_fields.js";
import { getElement } from "./dom.js";
import { fillSelect, readFieldValues } from "./form_fields.js";
import { runTask } from "./http.js";
import { listSpellChoices } from "./table_actions.js";

const PRIMARY_FIELD_NAMES = ["ritual", "take_one", "sustain", "on_scroll"];
const form = getElement("table-cast");
const fieldContainer = getElement("table-cast-fields");
const { caster: casterSelect, spell: spellSelect } = form.elements;
const submitButton = getElement("table-cast-submit");

function resetFields() {
  for (const control of fieldContainer.querySelectorAll("input, select")) control[control.type === "checkbox" ? "checked" : "value"] = "";
}

export function clearTableCastForm() {
  for (const element of [fieldContainer, casterSelect, spellSelect]) element.replaceChildren();
}

export function selectCaster(name) {
  casterSelect.value = name;
  casterSelect.onchange();
  form.scrollIntoView({ block: "nearest" });
  spellSelect.focus();
}

function fillSpellSelect(status) {
  const caster = status.casters.find(({ name }) => name === casterSelect.value);
  const annotateChoice = (choice) => {
    const suffix = caster?.locked_spells.includes(choice.name) ? " (locked)" : caster?.known_spells.includes(choice.name) ? " ★" : "";
    return { ...choice, label: choice.label + suffix };
  };
  fillSelect(spellSelect, listSpellChoices(status).map(annotateChoice));
}

export function renderTableCastForm({ status, forms, postAction, openDocument }) {
  if (!fieldContainer.hasChildNodes()) {
    const fields = forms.cast.fields.filter(({ name }) => !["caster", "spell", "book"].includes(name));
    renderCastFields(fieldContainer, fields, status.system, PRIMARY_FIELD_NAMES);
  }
  fillSelect(casterSelect, status.casters.map(({ name }) => name));
  fillSpellSelect(status);
  const missingItems = [!casterSelect.length && "a caster", !spellSelect.length && "a book"].filter(Boolean);
  getElement("table-cast-hint").textContent = missingItems.length ? `Add ${missingItems.join(" and ")}, and castings are recorded here.` : "";
  getElement("table-cast-controls").hidden = missingItems.length > 0;
  casterSelect.onchange = () => {
    form.querySelector(".error").replaceChildren();
    fillSpellSelect(status);
  };
  getElement("read-spell").onclick = () => openDocument("The spell", "spell", spellSelect.value);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submitButton.ariaDisabled === "true") return;
    submitButton.ariaDisabled = true;
    await runTask("table-cast", "", async () => {
      await postAction("cast", readFieldValues(form));
      resetFields();
    });
    submitButton.ariaDisabled = false;
  };
}
