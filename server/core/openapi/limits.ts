export const MAX_DOCUMENT_BYTES = 64 * 1024 * 1024;

/** Levels of objects and arrays. Everything that walks a document may recurse this far. */
export const MAX_DEPTH = 256;

/** How many values YAML aliases may add, beyond one for each character of the file. */
export const MAX_ALIASED_VALUES = 2_000_000;

/** The budget of the further files that a document's references name. */
export const MAX_LOCAL_FILES = 10_000;
export const MAX_REMOTE_FILES = 500;
export const MAX_FURTHER_BYTES = MAX_DOCUMENT_BYTES;
