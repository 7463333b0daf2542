import { z } from "zod";

/** A path in another notation would lead nowhere, which `exists: false` or an expected null would take for a pass. */
export const isDotted = (path: string): boolean => !/^\$(?:\.|$)|\[(?:\d+\]|\*\]|["'])|(?:^|\.)\*\./.test(path);

export const NOT_DOTTED = "must be dotted, as in items.0.id";

export const dottedPath = z.string().refine(isDotted, NOT_DOTTED);
