import type { Migration } from "kysely";

export const accounts: Migration = {
  async up() {},
};
