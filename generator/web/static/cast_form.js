// The form that resolves one casting of the open spell. No campaign records it.
import { createOutcome, renderCastFields } from "./cast_fields.js";
import { createElement, getElement } from "./dom.js";
import { loadForms, readFieldValues } from "./form_fields.js";
import { fetchJson, runTask } from "./http.js";
import { readLayoutOverrides } from "./layout_form.js";

const PRIMARY_FIELD_NAMES = ["bonus", "wisdom", "taint", "toll", "ritual", "take_one"];
const DIE_FIELD_NAMES = ["d20", "d100", "will", "fade", "damage", "d6", "dice", "d30"];
const form = getElement("cast");
const submitButton = form.querySelector("button");
// The record id, spell id and spell revision that the form currently refers to.
let currentSpellKey = null;

export function clearCastForm() {
  currentSpellKey = null;
  for (const id of ["outcome", "cast-spell", "cast-fields"]) getElement(id).replaceChildren();
  form.querySelector(".error").replaceChildren();
}

function renderOutcome(outcome) {
  const createParagraph = (text) => createElement("p", {}, text);
  getElement("outcome").replaceChildren(
    ...createOutcome(outcome.spell, outcome),
    ...outcome.called.flatMap(({ title, lines }) => [createElement("h3", {}, title), ...lines.map(createParagraph)]),
  );
}

export function renderCastForm({ recordId, targetId, description, reloadRecord }) {
  const spell = description.spells?.[targetId];
  const spellKey = JSON.stringify([recordId, targetId, spell?.revision]);
  getElement("casting").hidden = !spell;
  if (spellKey === currentSpellKey) return;
  clearCastForm();
  currentSpellKey = spellKey;
  if (!spell) return;
  getElement("cast-spell").textContent = spell.name;
  runTask("cast", "", async () => {
    const { fields } = (await loadForms())["free-cast"];
    if (spellKey === currentSpellKey) renderCastFields(getElement("cast-fields"), fields, description.system, PRIMARY_FIELD_NAMES);
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    const body = { values: readFieldValues(form), spell_id: targetId, revision: spell.revision };
    submitButton.disabled = true;
    runTask("cast", "", async () => {
      try {
        const query = new URLSearchParams(readLayoutOverrides(recordId));
        const outcome = await fetchJson(`/api/records/${recordId}/cast?${query}`, body);
        if (spellKey !== currentSpellKey) return;
        renderOutcome(outcome);
        for (const input of form.elements) if (DIE_FIELD_NAMES.includes(input.name)) input.value = "";
      } catch (error) {
        if (error.status === 409) await reloadRecord();
        throw error;
      } finally {
        submitButton.disabled = false;
      }
    });
  };
}
