import { createTransport } from "../core/transport/transport";
import type { Send, Transport, TransportOptions } from "../core/transport/types";

/** As many as one transport sends to an origin at once. */
const LANE_WIDTH = 8;
/** Enough for a host's default 600 requests a minute if every one of them hangs for the longest time allowed. */
const MAX_LANES = 32;

/**
 * A server's transport. Runs that find an origin's turns taken use a further transport, so that one path which hangs
 * delays no monitor of another. A single run keeps to one, and so to its limit.
 */
export function createWideTransport(options: TransportOptions): Transport {
  const first = createTransport(options);
  const lanes = [first];
  const inFlight = new Map<string, number>();
  let closed = false;

  function laneFor(origin: string): number {
    let lane = 0;
    while (!closed && lane < MAX_LANES - 1 && (inFlight.get(`${lane} ${origin}`) ?? 0) >= LANE_WIDTH) lane += 1;
    return lane;
  }

  function count(key: string, change: number): void {
    const total = (inFlight.get(key) ?? 0) + change;
    if (total === 0) inFlight.delete(key);
    else inFlight.set(key, total);
  }

  return {
    ...first,
    open(run) {
      let send: Send = first.open(run);
      let lane: number | undefined;
      return async (request) => {
        const origin = URL.parse(request.url)?.origin ?? "";
        if (lane === undefined) {
          lane = laneFor(origin);
          const transport = lanes[lane] ?? createTransport(options);
          lanes[lane] = transport;
          if (lane > 0) send = transport.open(run);
        }
        const key = `${lane} ${origin}`;
        count(key, 1);
        try {
          return await send(request);
        } finally {
          count(key, -1);
        }
      };
    },
    async close() {
      closed = true;
      await Promise.all(lanes.map((transport) => transport.close()));
    },
  };
}
