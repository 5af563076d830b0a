// Requests to the server, and their progress and error display.
import { capitalize, getElement } from "./dom.js";
import { getView } from "./view.js";

const STATUS_DURATION_MS = 12_000;
let pendingTaskCount = 0;
let statusTimer;

// Sends a POST if `body` is given, and otherwise a GET. A thrown error has the HTTP `status`.
export async function sendRequest(url, body) {
  let response;
  try {
    response = await fetch(url, body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });
  } catch {
    throw new Error("Cannot reach the server. Restart it with ‘grimoire serve’; saved changes and drafts are kept.");
  }
  if (!response.ok) throw Object.assign(new Error((await response.json()).error), { status: response.status });
  return response;
}

export const fetchJson = async (url, body) => (await sendRequest(url, body)).json();

// Resolves to the id that the server gives `file`.
export const uploadFile = async (url, file) => (await fetchJson(`${url}?${new URLSearchParams({ filename: file.name })}`, file)).id;

export function setStatus(...content) {
  getElement("status").replaceChildren(...content);
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => getElement("status").replaceChildren(), STATUS_DURATION_MS);
}

// Shows `progressText` while `task` runs, and any error in the error line of the element `containerId`.
export async function runTask(containerId, progressText, task) {
  const initialView = getView();
  const findErrorLine = () => getElement(containerId)?.querySelector(".error");
  findErrorLine()?.replaceChildren();
  if (progressText) setStatus(progressText);
  getElement("progress").hidden = ++pendingTaskCount === 0;
  try {
    await task();
  } catch (error) {
    // An error from the GM view can quote GM-only text.
    if (getView() !== initialView) return;
    const message = capitalize(error.message);
    const errorLine = findErrorLine();
    if (errorLine?.parentElement.checkVisibility()) errorLine.textContent = message;
    else setStatus(message);
  } finally {
    getElement("progress").hidden = --pendingTaskCount === 0;
    if (getElement("status").textContent === progressText) setStatus("");
  }
}
