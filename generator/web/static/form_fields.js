// Builds form controls from the server's field descriptions, and reads their values.
import { createElement } from "./dom.js";
import { fetchJson } from "./http.js";

let formsRequest;

// Resolves to { help, fields } by form name.
export function loadForms() {
  formsRequest ??= fetchJson("/api/forms").catch((error) => {
    formsRequest = undefined;
    throw error;
  });
  return formsRequest;
}

export const filterFields = (fields, system) => fields.filter(({ systems }) => systems.length === 0 || systems.includes(system));

// A choice is a string, or { id, label, group }. The selection is kept if it is still among `choices`.
export function fillSelect(select, choices, blankLabel) {
  const items = choices.map((choice) => (typeof choice === "string" ? { id: choice, label: choice } : choice));
  const createOptions = (members) => members.map(({ id, label, summary = "" }) => createElement("option", { value: id, title: summary }, label));
  const selectedId = select.value;
  select.replaceChildren(...createOptions(blankLabel ? [{ id: "", label: blankLabel }] : []));
  for (const [label, members] of Map.groupBy(items, ({ group }) => group ?? "")) {
    select.append(...(label ? [createElement("optgroup", { label }, ...createOptions(members))] : createOptions(members)));
  }
  if (items.some(({ id }) => id === selectedId)) select.value = selectedId;
}

function createCheckboxList({ name, label, choices }) {
  const createItem = ({ id, label: text }) => createElement("label", { className: "flag" }, createElement("input", { type: "checkbox", name, value: id }), text);
  return createElement("fieldset", { className: "wide checkbox-list" }, createElement("legend", {}, label), ...choices.map(createItem));
}

// With `hasHint`, the help is printed under the control. Otherwise it is the control's tooltip.
export function createField(field, { hasHint = false } = {}) {
  const { name, label, help, type, choices, is_required: required, placeholder = "" } = field;
  if (type === "texts") return createCheckboxList(field);
  const control = createElement(choices.length ? "select" : "input", { name, required, title: help });
  if (type === "flag") control.type = "checkbox";
  else if (choices.length) fillSelect(control, choices, required ? "" : placeholder || "—");
  else control.placeholder = placeholder;
  if (/^(d\d+|will|damage|cost|days|hours|minutes)$/.test(name) && type === "integer") control.inputMode = "numeric";
  const labelElement = createElement("label", { className: type === "flag" ? "flag" : "" }, ...(type === "flag" ? [control, label] : [label, control]));
  const isWide = choices.some((choice) => choice.label?.length > 18) || name === "text" || (hasHint && type === "flag");
  const hint = createElement("small", {}, hasHint ? help : "");
  return createElement("div", { className: isWide ? "wide" : "" }, labelElement, hint);
}

// Returns the non-empty values by name: true for a flag, a list for a checkbox list, and otherwise a string.
export function readFieldValues(form) {
  const values = {};
  for (const [name, value] of new FormData(form)) {
    const control = form.querySelector(`[name="${name}"]`);
    if (control.type === "checkbox") values[name] = control.hasAttribute("value") ? [...(values[name] ?? []), value] : true;
    else if (value.trim()) values[name] = value;
  }
  return values;
}
