// The URL fragment: `id` and `sheet` select a record's sheet, `campaign` the table screen, and `reference` that screen.
// `roll` is the campaign to select in the roll form.
import { getView } from "./view.js";

export const readRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// Links made in the Player view request it, so that it also applies when they open in a new tab.
export const formatRoute = (route) => `#${new URLSearchParams(getView() === "player" ? { ...route, view: "player" } : route)}`;

export function replaceRoute(route) {
  history.replaceState(null, "", formatRoute(route));
}
