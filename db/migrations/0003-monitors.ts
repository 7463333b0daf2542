import type { Migration } from "kysely";

export const monitors: Migration = {
  async up() {},
};
