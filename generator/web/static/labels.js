// Display names of the server's identifiers.
import { capitalize } from "./dom.js";

export const SYSTEM_NAMES = { token: "Token", plebeian: "Plebeian" };
const KIND_LABELS = { book: "Grimoire", oneshot: "One-shot" };

export const formatKind = (kind) => KIND_LABELS[kind] ?? capitalize(kind);

export const formatDayOffset = (dayCount) => (dayCount > 1 ? `in ${dayCount} days` : dayCount === 1 ? "tomorrow" : "today");
