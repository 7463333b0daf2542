import { z } from "zod";
import { EVENT_TYPES } from "./incidents";

export const CHANNEL_TITLES = { email: "Email", slack: "Slack", pagerduty: "PagerDuty", webhook: "Webhook" } as const;

export type ChannelType = keyof typeof CHANNEL_TITLES;
export const CHANNEL_TYPES = Object.keys(CHANNEL_TITLES) as ChannelType[];

export const PAGERDUTY_ENDPOINTS = {
  US: "https://events.pagerduty.com/v2/enqueue",
  EU: "https://events.eu.pagerduty.com/v2/enqueue",
} as const;

const DELIVERY_STATUSES = ["pending", "sent", "failed", "skipped"] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

export const deliverySchema = z.object({
  id: z.string().describe("Also a webhook's `webhook-id`."),
  channelId: z.string(),
  channelName: z.string(),
  incidentId: z.string().nullable(),
  event: z.enum([...EVENT_TYPES, "test"]),
  title: z.string(),
  status: z.enum(DELIVERY_STATUSES),
  attempts: z.int(),
  result: z.string().nullable().describe("How the last attempt ended."),
  createdAt: z.string(),
  nextAttemptAt: z.string().nullable(),
});

export type Delivery = z.output<typeof deliverySchema>;

export const channelSchema = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(CHANNEL_TYPES),
  destination: z.string().describe("Email addresses, or the host alone of a URL."),
  obstacle: z.string().nullable().describe("Why it receives no alerts; null when it does."),
});

export type Channel = z.output<typeof channelSchema>;
