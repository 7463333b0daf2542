import type { Generated } from "kysely";
import type { ChannelType, DeliveryStatus } from "@/lib/alerts/channels";
import type { CloseReason, EventType } from "@/lib/alerts/incidents";
import type { RuleId } from "@/lib/alerts/rules";

export interface AlertTables {
  /** At most one is open for a monitor and rule. `monitor_id` is null once the monitor is deleted. */
  incidents: {
    id: Generated<string>;
    workspace_id: string;
    monitor_id: string | null;
    monitor_name: string;
    /** The monitor's, when the incident opened. */
    revision: number;
    rule: RuleId;
    /** One line, free of control characters. It may quote the target. */
    summary: string;
    opened_at: Date;
    closed_at: Date | null;
    closed_reason: CloseReason | null;
  };
  incident_events: {
    id: string;
    position: Generated<string>;
    incident_id: string;
    type: EventType;
    at: Date;
    receipt_id: string | null;
    /** JSON: the sentences that say what happened. */
    lines: string;
  };
  channels: {
    id: Generated<string>;
    workspace_id: string;
    name: string;
    type: ChannelType;
    /** An email address, or the host of a sealed URL. Null for email to the workspace's owners. */
    destination: string | null;
    /** JSON in the vault: the URL, and the key or signing secret. */
    sealed: Uint8Array | null;
    /** When the holder of an email address agreed by link. */
    confirmed_at: Date | null;
    /** Why nothing is sent to it. */
    disabled: string | null;
    /** A deleted channel stays until it has resolved what it triggered. */
    deleted_at: Date | null;
    /** Held by the one process that is sending to it. */
    lease: string | null;
    leased_until: Date | null;
    created_at: Generated<Date>;
  };
  /** Both the outbox and the log. `incident_id` is null for a test. */
  deliveries: {
    id: Generated<string>;
    position: Generated<string>;
    channel_id: string;
    incident_id: string | null;
    /** JSON: an `AlertMessage`. */
    message: string;
    status: Generated<DeliveryStatus>;
    attempts: Generated<number>;
    result: string | null;
    created_at: Date;
    attempted_at: Date | null;
    due_at: Date;
  };
}
