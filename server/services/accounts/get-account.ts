import { z } from "zod";
import { PLAN_IDS } from "@/lib/plans";
import { defineUseCase } from "../use-case";
import { NOTHING, roleSchema } from "./schemas";
import { accountGone, userOf } from "./users";
import { workspacesOf } from "./workspaces";

const workspaceSchema = z.object({
  id: z.string(),
  name: z.string(),
  plan: z.enum(PLAN_IDS),
  role: roleSchema,
  onlyOwner: z.boolean(),
});

export const getAccount = defineUseCase({
  name: "getAccount",
  description: "Say who is signed in, which workspaces they belong to, and which of those is open.",
  effect: "reads",
  access: "person",
  input: NOTHING,
  output: z.object({
    email: z.string(),
    confirmed: z.boolean(),
    hasPassword: z.boolean(),
    githubId: z.string().nullable(),
    createdAt: z.string(),
    workspace: workspaceSchema,
    workspaces: z.array(workspaceSchema),
  }),
  async handler(_input, { runtime: { db }, actor }) {
    const [user, workspaces] = await Promise.all([userOf(db, actor), workspacesOf(db, actor.userId)]);
    const workspace = workspaces.find(({ id }) => id === actor.workspaceId);
    if (!workspace) throw accountGone();
    return {
      email: user.email,
      confirmed: user.confirmed_at !== null,
      hasPassword: user.password_hash !== null,
      githubId: user.github_id,
      createdAt: user.created_at.toISOString(),
      workspace,
      workspaces,
    };
  },
});
