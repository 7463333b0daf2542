/** Not `randomUUID`, which a server on plain http does not have. */
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");
