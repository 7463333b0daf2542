import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import type { Runtime } from "../../runtime/runtime";
import { enqueue } from "../monitor-runs/queue";
import { attempt, type DeliveryRow, SENDERS } from "./attempt";
import { IS_FREE, lease, nextInLine, recordOutcome, release } from "./outbox";
import type { ChannelRow, Outcome } from "./senders/sender";

/** A turn is short, so that a server that is stopping need not wait long. */
const TURN_MS = 5000;
const MAX_DIGEST = 1000;
/** People get this many messages a minute as they come, and after that one digest for each pause. */
const MESSAGES_A_MINUTE = 10;
const PAUSE_MS = 15_000;
const REST_AFTER_FAULT_MS = 1000;

// A thousand channels at once must leave the runs their connections, and not flood the one SMTP server.
const withDatabase = pLimit(2);
const withSmtp = pLimit(5);
const waiting = new Set<string>();

/** The deliveries for the channel's next message, or when to look again. */
async function nextMessage({ db, now }: Runtime, channel: ChannelRow): Promise<DeliveryRow[] | Date> {
  const { digests } = SENDERS[channel.type];
  const due = await nextInLine(db)
    .selectAll()
    .where("channel_id", "=", channel.id)
    .where("due_at", "<=", now())
    .orderBy("due_at")
    .orderBy("position")
    .limit(digests || channel.disabled ? MAX_DIGEST : 1)
    .execute();
  if (!digests || channel.disabled || due.length === 0) return due;
  const { sent, last } = await db
    .selectFrom("deliveries")
    .select(({ fn }) => [fn.countAll<string>().as("sent"), fn.max<Date | null>("attempted_at").as("last")])
    .where("channel_id", "=", channel.id)
    .where("status", "=", "sent")
    .where("attempted_at", ">", new Date(now().getTime() - 60_000))
    .executeTakeFirstOrThrow();
  const resumeAt = new Date((last?.getTime() ?? 0) + PAUSE_MS);
  if (Number(sent) >= MESSAGES_A_MINUTE && resumeAt > now()) return resumeAt;
  return Number(sent) + due.length > MESSAGES_A_MINUTE ? due : due.slice(0, 1);
}

/** Sends one message at a time until none is due, the receiver falters, or the turn is over. */
async function sendDue(runtime: Runtime, channelId: string, token: string): Promise<{ notBefore: Date } | undefined> {
  const { db, now } = runtime;
  const endsAt = performance.now() + TURN_MS;
  do {
    const channel = await withDatabase(() => lease(db, channelId, token));
    if (!channel) return undefined;
    const next = await withDatabase(() => nextMessage(runtime, channel));
    if (next instanceof Date) return { notBefore: next };
    if (next.length === 0) break;
    const outcome: Outcome = channel.disabled
      ? { status: "skipped", result: channel.disabled }
      : await attempt(runtime, channel, next);
    await withDatabase(() => recordOutcome(db, channel, next, outcome, now()));
    if (outcome.status === "retry") return { notBefore: new Date(now().getTime() + REST_AFTER_FAULT_MS) };
  } while (performance.now() < endsAt);
  return { notBefore: now() };
}

async function takeTurn(runtime: Runtime, channelId: string): Promise<void> {
  waiting.delete(channelId);
  const { db } = runtime;
  const token = randomUUID();
  const turn = await sendDue(runtime, channelId, token);
  if (!turn) return;
  await withDatabase(async () => {
    // Released first: a job that found the channel taken has left its deliveries for this look to find.
    await release(db, channelId, token);
    const next = await nextInLine(db)
      .select("due_at")
      .where("channel_id", "=", channelId)
      .orderBy("due_at")
      .limit(1)
      .executeTakeFirst();
    if (!next) return;
    const runAt = new Date(Math.max(next.due_at.getTime(), turn.notBefore.getTime()));
    await enqueue(db, "sendAlerts", { channelId }, { runAt, key: `alerts ${channelId}` });
  });
}

/**
 * Starts a turn for each channel that has something due, or for the one named. It does not wait for them, so that
 * receivers that hang hold none of the queue's slots.
 */
export async function sendAlerts(runtime: Runtime, { channelId }: { channelId?: string } = {}): Promise<void> {
  // A new one counts whatever its time, which another machine's clock may have set.
  const due = nextInLine(runtime.db)
    .select("channel_id")
    .where((eb) => eb("attempts", "=", 0).or("due_at", "<=", runtime.now()));
  const channels = await runtime.db
    .selectFrom("channels")
    .select(["id", "type"])
    .where((eb) => (channelId ? eb("id", "=", channelId) : eb("id", "in", due)))
    .where(IS_FREE)
    .execute();
  for (const { id, type } of channels) {
    if (waiting.has(id)) continue;
    waiting.add(id);
    runtime.background.add(type === "email" ? withSmtp(takeTurn, runtime, id) : takeTurn(runtime, id));
  }
}
