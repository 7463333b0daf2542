import type { Migration } from "kysely";

export const alerts: Migration = {
  async up() {},
};
