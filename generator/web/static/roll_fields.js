// The fields of the roll form, each built from one option definition.
import { capitalize, createElement } from "./dom.js";
import { fillSelect } from "./form_fields.js";
import { uploadFile } from "./http.js";

// There are too many effects for a list, so they are searched by typing.
const SEARCHED_COLLECTION = "effects";

function sortGroups(choices) {
  return choices.map((choice) => ({ ...choice, group: capitalize(choice.group ?? "") })).sort((first, second) => first.group.localeCompare(second.group));
}

function getBlankLabel({ is_repeatable: isRepeatable, default: defaultValue, value_type: valueType }) {
  if (isRepeatable) return "Add…";
  if (defaultValue !== null) return "";
  return valueType === "book" || valueType === "path" ? "None" : "Automatic";
}

export class RollField {
  isChanged = false;
  #values = new Map();
  #choices = [];
  #valueList = createElement("ul", { className: "values" });
  #suggestions = createElement("datalist");
  #summary = createElement("p", { className: "muted" });

  // `choices` is null for a field whose value is typed.
  constructor(definition, choices) {
    this.definition = definition;
    const id = `roll-${definition.name}`;
    const isSelect = choices && definition.collection !== SEARCHED_COLLECTION;
    this.control = createElement(isSelect ? "select" : "input", { id, title: definition.help });
    this.#suggestions.id = `${id}-suggestions`;
    const label = createElement("label", { htmlFor: id }, definition.label);
    this.element = createElement("div", {}, label, this.control, this.#suggestions, this.#valueList, this.#summary);
    if (!isSelect) this.#configureInput(Boolean(choices));
    if (choices) this.setChoices(choices);
    if (isSelect && definition.default !== null) this.control.value = definition.default;
    this.control.onchange = () => this.#handleChange();
  }

  #configureInput(hasSuggestions) {
    const { value_type: valueType, default: defaultValue, bounds, is_repeatable: isRepeatable, help } = this.definition;
    if (valueType === "path") {
      this.control.type = "file";
      this.#summary.textContent = help;
      return;
    }
    const isWide = hasSuggestions || valueType === "text";
    this.element.classList.toggle("wide", isWide);
    this.control.placeholder = defaultValue ?? (isWide ? help : "automatic");
    if (valueType === "integer") this.control.type = "number";
    if (bounds) [this.control.min, this.control.max] = bounds;
    if (hasSuggestions) this.control.setAttribute("list", this.#suggestions.id);
    this.control.onkeydown = (event) => {
      if (event.key !== "Enter" || !isRepeatable || !this.control.value) return;
      event.preventDefault();
      this.#addValue();
    };
    // Adding a typed value on blur would move the Roll button between the press and the release of a click.
    this.control.oninput = ({ inputType }) => {
      const isSuggestion = !inputType || inputType === "insertReplacementText";
      if (isRepeatable && isSuggestion && this.#findChoice()) this.#addValue();
    };
  }

  setChoices(choices) {
    this.#choices = choices;
    if (this.control instanceof HTMLSelectElement) return fillSelect(this.control, sortGroups(choices), getBlankLabel(this.definition));
    this.#suggestions.replaceChildren(...choices.map(({ id, summary }) => createElement("option", { value: id }, summary)));
  }

  #findChoice() {
    return this.#choices.find(({ id }) => id === this.control.value);
  }

  #handleChange() {
    this.isChanged = true;
    if (this.control.type === "file") return;
    if (!this.definition.is_repeatable) this.#summary.textContent = this.#findChoice()?.summary ?? "";
    else if (this.control instanceof HTMLSelectElement && this.control.value) this.#addValue();
  }

  #addValue() {
    const { value } = this.control;
    const label = this.control.selectedOptions?.[0].label ?? value;
    this.control.value = "";
    if (this.#values.has(value)) return;
    const button = createElement("button", { type: "button", ariaLabel: `Remove ${label}` }, `${label} ×`);
    button.onclick = () => {
      this.#values.get(value).remove();
      this.#values.delete(value);
      this.control.focus();
    };
    this.#values.set(value, this.#valueList.appendChild(createElement("li", {}, button)));
  }

  // Returns a list for a repeatable field, which includes text that is not yet added, and otherwise a string.
  readValue() {
    const { value } = this.control;
    return this.definition.is_repeatable ? [...this.#values.keys(), value].filter(Boolean) : value;
  }

  // Resolves to the value to submit. For a file, that is the id of its upload.
  async resolveValue() {
    return this.control.files?.length ? uploadFile("/api/uploads", this.control.files[0]) : this.readValue();
  }

  setVisible(isVisible) {
    this.element.hidden = this.control.disabled = !isVisible;
  }
}
