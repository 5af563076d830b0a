// The GM's editor panel for the book, a spell or an entity, and the list of drafts that belong to other panels.
// `context` is { recordId, targetId, description, submitChange, redraw }.
import { capitalize, createButton, createElement, createErrorLine, getElement } from "./dom.js";
import { deleteDraft, listDrafts, readDraft, readTabDraft, writeDraft } from "./drafts.js";
import { fillSelect } from "./form_fields.js";
import { runTask, uploadFile } from "./http.js";
import { formatRoute } from "./route.js";

const CHARACTERS_PER_ROW = 42;
const expandedParts = new Set(["name", "effect", "title"]);
const BOOK_TARGET_ID = "book";

const isRerollable = (targetId) => ![BOOK_TARGET_ID, "scroll"].includes(targetId);

// A sheet that shows no spell or entity has the book's panel.
export const getPanelId = (targetId) => targetId ?? BOOK_TARGET_ID;

const formatFieldLabel = (path) => path.replace(/^(scroll\.)?(spell\.)?(secret\.)?|\.(text|thing)$/g, "").replace(/[._]/g, " ");

function findField(description, { targetId, path }) {
  return description.panels?.[targetId]?.parts.flatMap((part) => part.fields).find((field) => field.path === path);
}

function createPartButtons(context, containerId, { name, locked, imported }, part) {
  const createButton = (idSuffix, label, action, disabled) => {
    const onclick = () => context.submitChange(containerId, { action, part, target_id: context.targetId });
    const ariaLabel = `${label} ${name}`;
    return createElement("button", { id: `${containerId}-${idSuffix}`, className: "change", ariaLabel, disabled, onclick }, label);
  };
  return createElement(
    "div",
    { className: "buttons" },
    createButton("reroll", "Re-roll", "reroll", locked || Boolean(imported)),
    locked ? createButton("lock", "Unlock", "unlock", false) : createButton("lock", "Lock", "lock", false),
  );
}

function saveDraft(context, containerId, draft) {
  const { targetId, path, text, revision } = draft;
  return context.submitChange(containerId, { action: "edit", target_id: targetId, field: path, text, revision }, {
    focusId: `field-${path}`,
    onSuccess(description) {
      deleteDraft(draft);
      // Text typed while the request was pending now starts from the text just saved.
      const [laterDraft, savedField] = [readTabDraft(draft), findField(description, draft)];
      if (laterDraft && savedField?.text === text) writeDraft({ ...laterDraft, revision: savedField.revision });
    },
    onConflict: () => writeDraft({ ...(readTabDraft(draft) ?? draft), rejected: true }),
  });
}

function createFieldEditor(context, containerId, targetName, field) {
  const reference = { recordId: context.recordId, targetId: context.targetId, path: field.path };
  let draft = readDraft(reference) ?? { ...reference, targetName, text: field.text, revision: field.revision };
  const hasConflict = Boolean(draft.rejected) && draft.revision !== field.revision;
  const textarea = createElement("textarea", { id: `field-${field.path}`, value: draft.text, rows: Math.ceil(draft.text.length / CHARACTERS_PER_ROW) || 1 });
  const saveButton = createElement("button", { id: `save-${field.path}`, className: "change", hidden: hasConflict }, "Save");
  const overwriteButton = createElement("button", { className: "change", hidden: !hasConflict }, "Replace with my text");
  const discardButton = createElement("button", {}, "Discard");
  const conflictNotice = createElement("p", { className: "conflict", hidden: !hasConflict }, `The saved text is now: ${field.text}`);
  const buttons = createElement("div", { className: "buttons" }, saveButton, overwriteButton, discardButton);
  const controls = createElement("div", { hidden: draft.text === field.text }, conflictNotice, buttons);
  textarea.oninput = () => {
    deleteDraft(draft);
    draft = { ...draft, text: textarea.value };
    controls.hidden = draft.text === field.text;
    if (!controls.hidden) writeDraft(draft);
  };
  saveButton.onclick = () => saveDraft(context, containerId, draft);
  overwriteButton.onclick = () => {
    draft = { ...draft, revision: field.revision, rejected: false };
    writeDraft(draft);
    saveDraft(context, containerId, draft);
  };
  discardButton.onclick = () => {
    deleteDraft(draft);
    context.redraw(textarea.id);
  };
  const label = createElement("label", { className: "field" }, formatFieldLabel(field.path), textarea);
  return createElement("div", {}, label, controls);
}

function createPartEditor(context, targetName, part) {
  const id = `part-${part.name}`;
  const stateLabel = [part.locked && "locked", (part.edited || part.imported) && "your words"].filter(Boolean).join(", ");
  const hasDraft = part.fields.some(({ path }) => readDraft({ ...context, path }));
  const details = createElement(
    "details",
    { id, open: hasDraft || expandedParts.has(part.name), ontoggle: () => expandedParts[details.open ? "add" : "delete"](part.name) },
    createElement("summary", {}, part.name, createElement("small", {}, stateLabel)),
    isRerollable(context.targetId) ? createPartButtons(context, id, part, part.name) : "",
    createErrorLine(),
    ...part.fields.map((field) => createFieldEditor(context, id, targetName, field)),
  );
  return details;
}

// Opens a file chooser, uploads the chosen file and passes its id to `onUpload`.
export function chooseUpload(containerId, accept, onUpload) {
  const input = createElement("input", { type: "file", accept });
  input.onchange = async () => {
    let uploadId;
    await runTask(containerId, "Uploading…", async () => {
      uploadId = await uploadFile("/api/uploads", input.files[0]);
    });
    if (uploadId) onUpload(uploadId);
  };
  input.click();
}

function createPictureButton({ description, targetId, submitChange }) {
  const setPicture = (uploadId) => submitChange("whole", { action: "picture", target_id: targetId, text: uploadId });
  const properties = { id: "picture", className: "change" };
  if (description.spells[targetId].has_picture) return createButton("Restore the plate", () => setPicture(""), properties);
  return createButton("Use a picture…", () => chooseUpload("whole", "image/png, image/jpeg, image/webp, image/gif", setPicture), properties);
}

// Saves the field as soon as a value is selected.
function createChoiceField({ targetId, submitChange }, { path, text, revision, choices }) {
  const select = createElement("select", { id: `field-${path}` });
  fillSelect(select, choices);
  select.value = text;
  select.onchange = () => submitChange("whole", { action: "edit", target_id: targetId, field: path, text: select.value, revision });
  return createElement("label", {}, capitalize(formatFieldLabel(path)), select);
}

export function renderPanel(context) {
  const { description, targetId } = context;
  const panel = description.panels?.[targetId];
  getElement("panel").hidden = !panel;
  if (!panel) return getElement("panel").replaceChildren();
  const buttons = createPartButtons(context, "whole", panel);
  if (description.spells[targetId]) {
    const onclick = () => context.submitChange("whole", { action: "remove", target_id: targetId });
    buttons.append(createElement("button", { id: "remove", className: "change", onclick }, "Remove"), createPictureButton(context));
  }
  const header = createElement(
    "div",
    { id: "whole" },
    createElement("h2", {}, panel.name),
    createElement("p", { className: "spell-status" }, panel.status),
    createElement("div", { className: "fields choice-fields" }, ...panel.choice_fields.map((field) => createChoiceField(context, field))),
    isRerollable(targetId) ? buttons : "",
    createErrorLine(),
  );
  getElement("panel").replaceChildren(header, ...panel.parts.map((part) => createPartEditor(context, panel.name, part)));
}

function createDraftItem(context, draft) {
  const label = `${draft.targetName}: ${formatFieldLabel(draft.path)}`;
  if (findField(context.description, draft)) {
    const sheet = context.description.sheets.find((candidate) => getPanelId(candidate.target_id) === draft.targetId);
    return createElement("li", {}, createElement("a", { href: formatRoute({ id: draft.recordId, sheet: sheet.id }) }, label));
  }
  const onclick = () => {
    deleteDraft(draft);
    context.redraw();
  };
  const textarea = createElement("textarea", { readOnly: true, value: draft.text });
  return createElement(
    "li",
    {},
    createElement("label", { className: "field" }, `${label} (no longer in the book)`, textarea),
    createElement("button", { onclick }, "Discard"),
  );
}

// Deletes drafts that equal the saved text, and lists those that the open panel does not show.
export function renderDraftList(context) {
  const items = [];
  for (const draft of context.description.panels ? listDrafts(context.recordId) : []) {
    const field = findField(context.description, draft);
    if (field?.text === draft.text) deleteDraft(draft);
    else if (!field || draft.targetId !== context.targetId) items.push(createDraftItem(context, draft));
  }
  getElement("drafts-card").hidden = items.length === 0;
  getElement("drafts").replaceChildren(...items);
}
