import { Problem } from "@/lib/errors";
import type { PlanId } from "@/lib/plans";
import type { Runtime } from "../../runtime/runtime";
import { setGrantedPlan } from "../billing/operator";
import { addKey } from "./api-keys";
import { addAccount } from "./create-account";
import { addLink, type Purpose } from "./links";
import { emailSchema } from "./schemas";
import { accountGone, userByEmail } from "./users";
import { workspaceOf } from "./workspaces";

/** What `assay admin` has: the database and the settings are its authority. */
export type Operator = Pick<Runtime, "db" | "now" | "settings">;

export function addressFrom(text: string): string {
  const { data } = emailSchema.safeParse(text);
  if (!data) throw new Problem("bad-input", `${JSON.stringify(text)} is not an email address.`);
  return data;
}

async function existing({ db }: Operator, email: string) {
  const user = await userByEmail(db, email);
  if (!user) throw new Problem("not-found", `${email} has no account; \`assay admin key\` creates one.`);
  return user;
}

async function ownWorkspace({ db }: Operator, userId: string): Promise<string> {
  const workspaceId = await db.transaction().execute((transaction) => workspaceOf(transaction, userId, "own"));
  if (!workspaceId) throw accountGone();
  return workspaceId;
}

/** An account that this creates has the operator's word for its address. */
export async function grantKey(operator: Operator, email: string): Promise<{ key: string; confirmed: boolean }> {
  const { db, now } = operator;
  await db.transaction().execute((transaction) => addAccount(transaction, { email, confirmed_at: now() }));
  const user = await existing(operator, email);
  const account = { userId: user.id, workspaceId: await ownWorkspace(operator, user.id) };
  const { key } = await addKey(db, account, "assay admin", "full");
  return { key, confirmed: user.confirmed_at !== null };
}

export async function grantPlan(operator: Operator, email: string, plan: PlanId): Promise<void> {
  await setGrantedPlan(operator, await ownWorkspace(operator, (await existing(operator, email)).id), plan);
}

export const grantLink = async (operator: Operator, email: string, purpose: Purpose): Promise<string> =>
  addLink(operator, (await existing(operator, email)).id, purpose);
