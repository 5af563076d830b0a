// Gives each change a request id. The id is kept until the server answers, so that submitting the same change
// again after a lost response, or while it is pending, cannot record it twice.
import { fetchJson } from "./http.js";

export async function postOnce(url, body) {
  const key = `request:${JSON.stringify([url.split("?")[0], body])}`;
  const requestId = sessionStorage.getItem(key) ?? crypto.randomUUID();
  sessionStorage.setItem(key, requestId);
  try {
    const response = await fetchJson(url, { ...body, request_id: requestId });
    sessionStorage.removeItem(key);
    return response;
  } catch (error) {
    if (error.status < 500) sessionStorage.removeItem(key);
    throw error;
  }
}
