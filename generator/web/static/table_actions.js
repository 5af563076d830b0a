// The form of each campaign action. Its fields come from the server, and its choices from the campaign's status.
import { openFormDialog } from "./dialogs.js";
import { filterFields } from "./form_fields.js";
import { fetchJson } from "./http.js";
import { formatKind } from "./labels.js";

const ACTION_TITLES = {
  "add-caster": "Add a caster", add: "Add from the shelf", advance: "Pass time", rest: "Rest a week", purify: "Purify",
  pay: "Pay", set: "Adjust", learn: "Learn spells", forget: "Forget spells", give: "Give a familiar or focus",
  "add-focus": "Add a focus", take: "Take away", clear: "Clear the line", revive: "Revive", publish: "Publish",
  send: "Send a stalker", delay: "Delay", resolve: "Resolve", discard: "Discard", note: "Write a note",
  world: "Name and world", "remove-caster": "Remove",
};

export const getActionTitle = (action) => ACTION_TITLES[action];

export function listSpellChoices({ books }) {
  const sortedBooks = books.toSorted((first, second) => (second.acquired_day ?? 0) - (first.acquired_day ?? 0));
  return sortedBooks.flatMap(({ title, spells, acquired_day: acquiredDay }) =>
    spells.map(({ key, name, page }) => ({ id: key, name, label: page ? `${page}. ${name}` : name, group: acquiredDay ? title : `${title} (prepared)` })),
  );
}

function listEntityChoices({ books }, kinds) {
  const names = books.flatMap(({ entities }) => kinds.map((kind) => entities[kind]).filter(Boolean));
  return [...new Set(names)].map((name) => ({ id: name, label: name }));
}

async function listShelfChoices({ system }) {
  const { records } = await fetchJson("/api/records?view=gm");
  return records.filter((record) => record.system === system).map(({ id, title, kind }) => ({ id, label: `${title} (${formatKind(kind)})` }));
}

// Returns the overrides of a field's description, or undefined. `emptyText` is the error if it has no choices.
async function getFieldOverrides(status, action, name, { caster: casterName }) {
  const caster = status.casters.find((candidate) => candidate.name === casterName);
  if (name === "caster" || name === "casters") {
    return { choices: status.casters.map(({ name }) => ({ id: name, label: name })), help: "", emptyText: "Add a caster first." };
  }
  if (name === "spells") {
    const choices = listSpellChoices(status).filter((choice) => caster.known_spells.includes(choice.name) === (action === "forget"));
    return { choices, emptyText: `${casterName} has no spell to ${action}.` };
  }
  if (name === "stalker") return { choices: listEntityChoices(status, ["stalker"]), emptyText: "The campaign has no stalker. Roll one for it, or add a book." };
  if (action === "give" && name === "name") {
    return { choices: listEntityChoices(status, ["familiar", "focus"]), emptyText: "The campaign has no familiar or focus. Roll one for it, or add a book." };
  }
  if (action === "add" && name === "source") {
    const help = "Add a book again after editing it, to update the campaign’s copy.";
    return { choices: await listShelfChoices(status), label: "Book, encounter or figure", help, emptyText: "The shelf has nothing of this system. Roll a book first." };
  }
}

// The parameters in `fixedValues` get no field.
export async function openActionDialog({ status, forms, postAction }, action, fixedValues = {}, subject = "") {
  const fields = [];
  for (const field of filterFields(forms[action].fields, status.system)) {
    if (field.name in fixedValues || field.name === "book") continue;
    const overrides = await getFieldOverrides(status, action, field.name, fixedValues);
    if (overrides?.choices.length === 0 && field.is_required) throw new Error(overrides.emptyText);
    fields.push({ ...field, ...overrides });
  }
  openFormDialog({
    title: [getActionTitle(action), subject].filter(Boolean).join(": "),
    help: forms[action].help.replace("--campaign", "this campaign"),
    fields,
    submitLabel: "Record",
    submitValues: (values) => postAction(action, { ...fixedValues, ...values }),
  });
}
