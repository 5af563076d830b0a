// The fields and the outcome of a casting, shared by the editor and the table screen.
import { createElement } from "./dom.js";
import { createField, filterFields } from "./form_fields.js";

const RESULT_LABELS = { works: "It works", miss: "A miss", fizzle: "It fizzles", fails: "It fails" };
const PRIMARY_DICE = { token: ["d20", "d100", "will"], plebeian: ["cost", "dice", "d6"] };
const PLACEHOLDERS = { cost: "1", dice: "e.g. 6 5" };

// `primaryNames` are shown beside the dice. All other fields are in a collapsed section.
export function renderCastFields(container, fields, system, primaryNames) {
  const remainingFields = new Map(filterFields(fields, system).map((field) => [field.name, { ...field, placeholder: PLACEHOLDERS[field.name] }]));
  const takeFields = (names) =>
    names.filter((name) => remainingFields.has(name)).map((name) => {
      const field = remainingFields.get(name);
      remainingFields.delete(name);
      return createField(field);
    });
  const createGrid = (className, names) => createElement("div", { className: `fields ${className}` }, ...takeFields(names));
  container.replaceChildren(
    createGrid("dice", PRIMARY_DICE[system]),
    createGrid("small", primaryNames),
    createElement("details", {}, createElement("summary", {}, "More dice and options"), createGrid("small", [...remainingFields.keys()])),
  );
}

export const createStepList = (steps) => createElement("ol", { className: "steps" }, ...steps.map((step) => createElement("li", {}, step)));

export function createOutcome(title, { odds, steps, result }) {
  return [
    createElement("h3", { className: "outcome-title" }, createElement("span", { className: `result ${result}` }, RESULT_LABELS[result]), ` ${title}`),
    createElement("p", { className: "muted" }, odds),
    createStepList(steps),
  ];
}
