// The two modal dialogs: one for a form, and one for a GM's document.
import { createButton, createElement, getElement } from "./dom.js";
import { downloadFile } from "./downloads.js";
import { createField, fillSelect, readFieldValues } from "./form_fields.js";
import { fetchJson, runTask } from "./http.js";
import { PageView } from "./page_view.js";

const formDialog = getElement("form-dialog");
const documentDialog = getElement("document-dialog");
const documentView = new PageView(getElement("document-page"));

// The dialog stays open, with the error, unless `submitValues` resolves.
export function openFormDialog({ title, help, fields, submitLabel, submitValues }) {
  const form = formDialog.querySelector("form");
  const submitButton = getElement("form-dialog-submit");
  getElement("form-dialog-title").textContent = title;
  getElement("form-dialog-help").textContent = help;
  getElement("form-dialog-fields").replaceChildren(...fields.map((field) => createField(field, { hasHint: true })));
  form.querySelector(".error").replaceChildren();
  submitButton.textContent = submitLabel;
  form.onsubmit = async (event) => {
    event.preventDefault();
    submitButton.disabled = true;
    await runTask("form-dialog", "", async () => {
      await submitValues(readFieldValues(form));
      formDialog.close();
    });
    submitButton.disabled = false;
  };
  formDialog.showModal();
  (form.querySelector("input, select") ?? submitButton).focus();
}

function createDownloadControls(downloads) {
  if (downloads.length === 0) return [];
  const paperSelect = createElement("select", { ariaLabel: "Paper" });
  fillSelect(paperSelect, [{ id: "a4", label: "A4" }, { id: "letter", label: "Letter" }]);
  const createDownloadButton = ({ label, url, filename }) => createButton(label, () => downloadFile("document-dialog", `${url}?paper=${paperSelect.value}`, filename));
  const { main = [], lots = [] } = Object.groupBy(downloads, ({ is_lot: isLot }) => (isLot ? "lots" : "main"));
  const lotButtons = createElement("div", { className: "buttons" }, ...lots.map(createDownloadButton));
  const lotDetails = lots.length ? createElement("details", {}, createElement("summary", {}, "Print a lot"), lotButtons) : "";
  return [paperSelect, ...main.map(createDownloadButton), lotDetails];
}

// `listDownloads` receives the page, and returns a { label, url, filename } for each download button.
export function openDocumentDialog(title, url, listDownloads = () => []) {
  getElement("document-title").textContent = title;
  getElement("document-actions").replaceChildren();
  documentView.clearPage();
  documentDialog.showModal();
  return runTask("document-dialog", "", async () => {
    const page = await fetchJson(url);
    if (!documentDialog.open) return;
    getElement("document-actions").replaceChildren(...createDownloadControls(listDownloads(page)));
    await documentView.showPage(page);
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const id of ["form-dialog-title", "form-dialog-fields", "document-title", "document-actions"]) getElement(id).replaceChildren();
  documentView.clearPage();
}

for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();
